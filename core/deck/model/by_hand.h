/* Solving hand by hand: for the mulligans whose outcome depends on the very cards in the hand, and
 * for long games. */
#pragma once

#include <gmp.h>

#include "core/deck/model/budget.h"
#include "core/deck/model/plan.h"

/* Whether the hand must be told from the draws, and there are fewer kinds of hand than draws. Then
 * it is cheaper to settle the hand first than to deal both at once. */
bool deck_hands_are_few(const struct deck_plan *plan);

/* Each adds to `hits` the chance that `given` and `ask` both hold, and to `misses` the chance that
 * only `given` does. False when the budget stops it. */
bool deck_solve_london(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr hits,
                       mpq_ptr misses);
bool deck_solve_partial(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr hits,
                        mpq_ptr misses);
/* For hands that are kept or redealt whole, each weighted by whether it passes the keep rule. */
bool deck_solve_whole(const struct deck_plan *plan, mpq_srcptr passing, mpq_srcptr failing,
                      struct deck_budget *budget, mpq_ptr hits, mpq_ptr misses);
