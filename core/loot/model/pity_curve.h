/* The whole distribution of the pulls that a pity takes, in floating point. */
#pragma once

#include "core/base/cancel.h"
#include "core/loot/model/pity.h"

struct pity_curve;

/* Follows the distribution to 99.9%, and as far as `pulls`. Returns NULL when cancelled, or when
 * that would be too much work. */
struct pity_curve *pity_curve_new(const struct pity *pity, int64_t pulls,
                                  const struct cancel *cancel, struct error *error);
/* A copy of the chances of being done within 0, 1, 2 ... pulls, which must reach 99.9%. It knows no
 * waits. */
struct pity_curve *pity_curve_of(const double *within, size_t count);
void pity_curve_free(struct pity_curve *curve); /* accepts NULL */

/* The chance of having all the copies within that many pulls. */
double pity_curve_at(const struct pity_curve *curve, int64_t pulls);
/* The fewest pulls that give that chance, which is at most 99.9%. */
int64_t pity_curve_reach(const struct pity_curve *curve, double chance);
/* The mean number of pulls to the next hit: from now, or just after a hit. */
double pity_curve_wait(const struct pity_curve *curve, bool from_now);
