/* Two banners on one budget: each is pulled on until it has given its copies. */
#pragma once

#include "core/loot/solve/pity_solve.h"

struct pity_pair {
    struct banner_chances within[2]; /* of being done with each, by the number of pulls */
};

/* Takes two answers that were followed whole. Fails if either is too long. Release either way. */
bool pity_pair_init(struct pity_pair *pair, const struct pity_answer *first,
                    const struct pity_answer *second, struct error *error);
void pity_pair_free(struct pity_pair *pair);

/* What a pull on each banner costs is more than 0: 1 and 1 count pulls. */
/* The chance of being done with both within the budget. */
double pity_pair_chance(const struct pity_pair *pair, const double prices[2], double budget);
/* The least budget that gives that chance. */
double pity_pair_budget(const struct pity_pair *pair, const double prices[2], double chance);
