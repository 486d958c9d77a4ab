/* The chance that a table gives what is sought, and the switches that stand in its way. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/number.h"
#include "core/loot/rows/read.h"

struct loot_search {
    const struct document *document;
    size_t index;
    const struct loot_context *context;
    int64_t stage;
    const char *item; /* NULL for any */
    const struct cancel *cancel;
};

/* Whether the row drops the item. A variant answers to its own name, and unless `variants` are kept
 * apart also to the plain one. */
bool loot_row_gives(const struct row *row, const char *item, bool variants);

/* `model` is the search's table, as read under its context. False if that is too much work. */
bool loot_search_chance(const struct loot_search *search, const struct loot_model *model,
                        struct number *chance);

/* For a table that does not give it: adds the fewest switches found that would change that, with
 * the values that they need, and sets the chance with those. False if none were found. */
bool loot_search_switches(const struct loot_search *search, const struct loot_model *model,
                          struct loot_settings *switches, struct number *chance);
/* Adds "open water and not silk touch", with `quote` around each. */
void loot_needs_describe(const struct loot_settings *switches, const char *quote,
                         struct strbuf *out);

/* If the table gives nothing at all, and switches would change that, adds a sentence that says so.
 */
void loot_explain_nothing(const struct loot_search *search, const struct loot_model *model,
                          struct strbuf *out);
