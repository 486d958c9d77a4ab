/* The equilibrium of largest entropy: the logit equilibrium, followed down to τ = 1e-7. */
#pragma once

#include "core/base/cancel.h"
#include "core/speed/model/game.h"

/* Returns the strategy, which the caller frees; or NULL if it was cancelled or ran out of steps.
 * The answer depends on the game and ε alone. */
double *speed_maxent(const struct speed_game *game, double epsilon, const struct cancel *cancel);
