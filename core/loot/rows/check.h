/* What is wrong with tables that can be read, or looks as if it might be. */
#pragma once

#include "core/loot/model/model.h"
#include "core/workspace/document.h"

/* Adds the problems of every table, the reader's among them. */
void loot_check(const struct document *document, struct problems *problems);
/* Adds those of a model that was read from the document, apart from the reader's. */
void loot_check_model(const struct loot_model *model, const struct document *document,
                      struct problems *problems);
