/* Hits out of trials, and what they say about the chance behind them. */
#pragma once

#include <stdint.h>

#include "core/base/number.h"

struct tally {
    int64_t trials, hits;
};

struct interval {
    double low, high;
};

/* The share of hits; 0 before the first trial. */
double tally_rate(struct tally tally);
/* The 95% Wilson score interval; from 0 to 1 before the first trial. */
struct interval tally_interval(struct tally tally);
double tally_half_width(struct tally tally);
/* The rate as a simulated number, with its interval. */
struct number tally_number(struct tally tally);
/* How far the rate is above `chance`, in standard errors. It is infinite if something happened that
 * `chance` rules out. */
double tally_deviation(struct tally tally, double chance);

/* Where 95% of estimates from that many trials fall, by the normal approximation. */
struct interval sampling_band(double chance, double trials);
/* The trials that bring that band within `half_width` of `chance`: at least 1. */
int64_t trials_needed(double chance, double half_width);
