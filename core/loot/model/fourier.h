/* Long sums of one count, by the discrete Fourier transform. */
#pragma once

#include "core/loot/model/outcomes.h"

/* As outcomes_sum(), without the far tails. False if the sum is spread too widely. */
bool outcomes_sum_by_transform(struct outcome_space *space, const struct outcome_part *parts,
                               size_t count, struct outcomes *sum);
