/* Finding the equilibrium of a game. */
#pragma once

#include "core/base/cancel.h"
#include "core/speed/model/equilibrium.h"

/* Fills `out` with an answer that is exploitable by at most SPEED_TOLERANCE, by `method` or, should
 * that fall short, by the other one; or under the players model, with one whose gap is at most
 * SPEED_MOST_GAP. Fails, leaving nothing to free, if ε is negative or not
 * finite, if the game is too large for the LP that was asked for, or when cancelled. */
bool speed_solve(const struct speed_game *game, double epsilon, enum speed_method method,
                 const struct cancel *cancel, struct speed_equilibrium *out, struct error *error);
