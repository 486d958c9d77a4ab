/* Which cards go to the bottom after a London mulligan.
 *
 * The user's rules, or Karsten's, narrow the choice. Among what is left the player takes whatever
 * makes `ask` and `given` together likeliest, and then `given` alone. */
#pragma once

#include "core/deck/model/count.h"
#include "core/deck/model/plan.h"

/* Fills kept[] with what stays of a full hand after `taken` mulligans. The same arguments always
 * give the same choice. It may solve the question several times over, so a caller that deals many
 * hands should remember the answers. Fails when cancelled or past the work budget. */
bool deck_bottom(const struct deck_plan *plan, const int *hand, int taken,
                 const struct cancel *cancel, int *kept, struct error *error);

/* The same for the exact engine, which needs the outcome and not the cards: leaves in `counter` the
 * count of the rest of the game after the best choice of `cards` to bottom, which may be none. The
 * counter is for the plan's `given` and `ask`. False when the budget stops it. */
bool deck_count_from_hand(const struct deck_plan *plan, const int *hand, int cards,
                          struct deck_counter *counter, struct deck_budget *budget);
