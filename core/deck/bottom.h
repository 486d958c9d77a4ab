/* Which cards go to the bottom after a London mulligan.
 *
 * The user's rules, or Karsten's, narrow the choice. Among what is left the player takes whatever
 * makes `ask` and `given` together likeliest, and then `given` alone. */
#pragma once

#include "core/base/cancel.h"
#include "core/deck/plan.h"

/* Fills kept[] with what stays of a full hand after `taken` mulligans. The same arguments always
 * give the same choice. It may solve the question several times over, so a caller that deals many
 * hands should remember the answers. Fails when cancelled or past the work budget. */
bool deck_bottom(const struct deck_plan *plan, const int *hand, int taken,
                 const struct cancel *cancel, int *kept, struct error *error);
