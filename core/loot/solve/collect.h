/* How long it takes to collect a set. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/number.h"
#include "core/loot/model/model.h"

enum loot_try {
    LOOT_TRY_ROLL, /* one roll of each of the table's pools */
    LOOT_TRY_OPENING,
};

struct loot_collection {
    size_t size;
    struct number tries; /* the mean; release with number_free() */
};

/* The set is the items named or, if `names` is empty, every item row that can drop, nested ones
 * included. Fails if a named item cannot drop. */
bool loot_collect(const struct loot_model *model, int64_t stage, const struct strings *names,
                  enum loot_try unit, const struct cancel *cancel,
                  struct loot_collection *collection, struct error *error);

/* Whether an opening differs from a roll. */
bool loot_rolls_vary(const struct loot_model *model, int64_t stage);
