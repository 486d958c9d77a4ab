/* How much work an exact answer may take. It counts steps, never time, so that a question is exact
 * on every machine or on none. A step is about one addition of two small integers. */
#pragma once

#include <stdint.h>

#include "core/base/cancel.h"
#include "core/base/error.h"

#define DECK_BUDGET INT64_C(100000000)

struct deck_budget {
    int64_t left;
    const struct cancel *cancel;
};

/* Returns whether the work may go on. */
static inline bool deck_spend(struct deck_budget *budget, int64_t steps)
{
    budget->left -= steps;
    return budget->left >= 0 && !cancelled(budget->cancel);
}

/* Fills the error for work that deck_spend() stopped, and is false. */
static inline bool deck_budget_fail(const struct deck_budget *budget, struct error *error)
{
    return FAIL(error, "%s", budget->left < 0 ? "too much work for an exact answer" : "cancelled");
}
