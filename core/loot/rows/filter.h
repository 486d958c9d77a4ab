/* Keeping only the rows that have certain values in their columns. */
#pragma once

#include "core/base/error.h"
#include "core/workspace/section.h"

struct loot_clause {
    char *column, *value;
    bool negated;
    bool applies, ever_applied; /* to the current table; to any */
};

/* A row must match one of the values given for each column, and none of the negated ones. A table
 * in which no row has the column is not filtered by it, nor is a row without it that is no item. */
struct loot_filter {
    struct loot_clause *items;
    size_t count, capacity;
};

/* Adds "COLUMN=VALUE" or "COLUMN!=VALUE". */
bool loot_filter_add(struct loot_filter *filter, const char *clause, struct error *error);
void loot_filter_free(struct loot_filter *filter);
/* Call before asking about the rows of a table. */
void loot_filter_enter(struct loot_filter *filter, const struct section *section);
bool loot_filter_keeps(const struct loot_filter *filter, const struct row *row);
/* Fails if a column was in none of the tables entered. `section` suggests others. */
bool loot_filter_confirm(const struct loot_filter *filter, const struct section *section,
                         struct error *error);
