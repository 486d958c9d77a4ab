/* The states of a banner and the steps between them, for the files of that model alone. */
#pragma once

#include "core/loot/model/banner.h"

struct banner_step {
    int to;
    bool hit, won; /* it is the last tier's; and it is that tier's featured unit */
    double chance;
};

/* Only the states that can be reached, in the order of the highest tier's count. */
struct banner_chain {
    const struct pity *goal; /* the last tier */
    size_t states, start;
    size_t *first; /* each state's first step, and then the number of steps */
    ARRAY(struct banner_step) steps;
};
