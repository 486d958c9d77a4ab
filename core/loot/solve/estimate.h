/* The last resort, for questions that are too much work to calculate: rolling the table. The seed
 * is fixed, so an answer is the same every time. */
#pragma once

#include "core/loot/solve/collect.h"
#include "core/loot/solve/odds.h"

bool loot_estimate_odds(const struct loot_model *model, int64_t stage, const struct cancel *cancel,
                        struct loot_odds *odds, struct error *error);

/* The mean number of tries to see every label below `count`. `labels` is by entry id, with -1 for
 * an entry that is not wanted. */
bool loot_estimate_collecting(const struct loot_model *model, int64_t stage, enum loot_try unit,
                              const int *labels, size_t count, const struct cancel *cancel,
                              struct number *tries, struct error *error);
