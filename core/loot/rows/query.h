/* What the question language (core/language/parser.h) says about loot.
 *
 *   test     "each(" term ("," term)* ")" | count [comparison NUMBER]
 *   count    term | "drops(" term ")" | "sum(" COLUMN ")"
 *   term     name ("+" name)*
 *   name     a row, a value in a column of the user's, or COLUMN:VALUE */
#pragma once

#include "core/language/parser.h"
#include "core/loot/model/query.h"
#include "core/workspace/document.h"

/* A model, and the document that it was read from. */
struct loot_source {
    const struct document *document;
    const struct loot_model *model;
};

/* Each fills an empty query, which the caller frees either way. */
bool loot_query_parse(struct loot_source source, const char *text, struct loot_query *query,
                      struct error *error);
/* A count alone. A column stands for its sum. */
bool loot_count_parse(struct loot_source source, const char *text, struct loot_query *query,
                      struct error *error);
/* The question whether the row of this id is picked. */
void loot_query_of_row(const struct loot_model *model, int id, struct loot_query *query);

/* The words that a question can use, each once, in order of first appearance. */
struct loot_vocabulary {
    struct strings rows, values; /* the values that are not numbers */
    struct strings sums, labels; /* the columns of numbers, and the others */
};

void loot_vocabulary_read(struct loot_source source, struct loot_vocabulary *vocabulary);
void loot_vocabulary_free(struct loot_vocabulary *vocabulary);
/* Adds the values of a column, each once. */
void loot_column_values(struct loot_source source, const char *column, struct strings *values);
