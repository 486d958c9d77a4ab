/* The mulligans whose outcome depends on the very cards in the hand, solved hand by hand. */
#pragma once

#include <gmp.h>

#include "core/deck/budget.h"
#include "core/deck/plan.h"

/* Each adds to `hits` the chance that `given` and `ask` both hold, and to `misses` the chance that
 * only `given` does. False when the budget stops it. */
bool deck_solve_london(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr hits,
                       mpq_ptr misses);
bool deck_solve_partial(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr hits,
                        mpq_ptr misses);
