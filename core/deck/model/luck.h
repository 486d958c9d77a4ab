/* How many of several games go well: the binomial distribution. */
#pragma once

#include "core/base/number.h"

enum { DECK_MOST_GAMES = 1000000 };

/* The chance of each number of successes, from 0 to `games`. The caller frees it. */
double *deck_luck_spread(double chance, int games);
/* The chance of `first` to `last` successes. It is exact when `chance` is, up to a limit on its
 * digits; a simulated chance passes its interval on. */
struct number deck_luck(const struct number *chance, int games, int first, int last);
