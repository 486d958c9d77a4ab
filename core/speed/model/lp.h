/* An equilibrium by linear programming. This is the only part of the program that knows GLPK. */
#pragma once

#include "core/base/cancel.h"
#include "core/speed/model/game.h"

/* Returns a vertex of the set of equilibria, which the caller frees; or NULL if it was cancelled or
 * the simplex method failed. A class of no share gets its best response. ε must be finite. */
double *speed_lp(const struct speed_game *game, double epsilon, const struct cancel *cancel);
