/* Loot tables for tests, written as workspace text. All of it lasts until the test ends. */
#pragma once

#include "core/workspace/loot/read.h"
#include "tests/support/test.h"

/* `rows` are those of a table named Top, and may go on to further [table] sections. */
struct document *tables_document(const char *rows);
struct loot_model *tables_model(const char *rows);
/* The first table of a document. */
struct loot_model *tables_read(const struct document *document, const struct loot_context *context);
/* Why the rows cannot be read, as "line N: message", counting from the first of them. */
const char *tables_mistake(const char *rows);
