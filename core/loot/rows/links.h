/* The references between tables. */
#pragma once

#include "core/base/name_index.h"
#include "core/loot/model/model.h"
#include "core/workspace/document.h"

/* Finds tables as document_find() does, but in constant time. It borrows the document. */
struct loot_directory {
    struct name_index exact, folded;
    struct strings folded_names;
};

void loot_directory_init(struct loot_directory *directory, const struct document *document);
void loot_directory_free(struct loot_directory *directory);
/* The index of the section, or -1. */
int loot_directory_find(const struct loot_directory *directory, const char *name);

/* Reports each entry that closes a cycle or nests too deep, and makes it drop nothing. */
void loot_cut_cycles(struct loot_model *model, const struct document *document,
                     struct problems *problems);

/* Adds a problem, with its place. `row` is -1 for the table as a whole. */
void loot_problem(struct problems *problems, enum severity severity,
                  const struct document *document, int section, int row, const char *format, ...)
    PRINTF_LIKE(6, 7);
