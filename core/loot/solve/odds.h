/* The odds of a model's first table. An answer is exact where that is affordable, then numerical,
 * then simulated; each number says which. On failure the output is left empty. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/number.h"
#include "core/loot/model/stages.h"

struct loot_item_odds {
    int item;
    struct number chance, mean; /* of at least one, and of the count, in one opening */
    struct number per_roll;     /* the chance if each of the table's pools is rolled once */
};

/* The items that are live, in order of first appearance. */
struct loot_odds {
    struct loot_item_odds *items;
    size_t count, capacity;
};

/* Without `fractions` the doubles are the same, and come several times sooner. */
bool loot_odds(const struct loot_model *model, int64_t stage, bool fractions,
               const struct cancel *cancel, struct loot_odds *odds, struct error *error);
/* The odds over `per_stage` openings on each of the stages. There is no chance per roll. */
bool loot_run_odds(const struct loot_model *model, struct range stages, int64_t per_stage,
                   const struct cancel *cancel, struct loot_odds *odds, struct error *error);
/* Releases the fractions, and keeps the doubles. */
void loot_item_odds_free(struct loot_item_odds *item);
void loot_odds_free(struct loot_odds *odds);

struct loot_row_odds {
    const struct loot_entry *entry;
    const struct loot_pool *pool;
    struct number chance; /* that one roll of its pool picks it */
};

/* The table's own live candidates, in the order written. */
struct loot_rows_odds {
    struct loot_row_odds *items;
    size_t count, capacity;
};

bool loot_rows_odds(const struct loot_model *model, int64_t stage, bool fractions,
                    const struct cancel *cancel, struct loot_rows_odds *odds, struct error *error);
void loot_rows_odds_free(struct loot_rows_odds *odds);

/* Fails unless some row of the table could be picked on the stage, under some settings. */
bool loot_require_rows(const struct loot_model *model, int64_t stage, struct error *error);
