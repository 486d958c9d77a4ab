/* What a programmer would write with GSL. Each returns its hits, so that no work is optimised away.
 */
#pragma once

#include <stdint.h>

/* Partial shuffles of 60 cards, counting the hands that hold one of four. */
int64_t peer_shuffle(int cards, int64_t hands);
/* Picks with gsl_ran_discrete(), counting the first entry. */
int64_t peer_pick(const double *weights, int count, int64_t picks);
