/* A distribution with few outcomes, or any sparse polynomial. */
#pragma once

#include "core/loot/model/calc.h"

struct spread_term {
    struct value at, chance;
};

struct spread {
    struct spread_term *items;
    size_t count, capacity;
};

/* Sorts the terms, merges those at the same place, and drops those of no chance. */
void spread_tidy(struct calc *calc, struct spread *spread);
/* Makes `sum` the distribution of itself plus an independent `other`. Takes the pairs of terms
 * from *allowance, and returns false, changing nothing, if there are too many. */
bool spread_add(struct calc *calc, struct spread *sum, const struct spread *other,
                size_t *allowance);
