/* Linear equations whose coefficients lie near the diagonal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Row i may hold columns i - reach to i + reach. */
struct band {
    int size, reach;
    double *cells;
    /* Row i is all zeros before column firsts[i], and column i before row firsts[i] - 1. The caller
     * keeps these true, and never falling from one row to the next. */
    int *firsts;
};

struct band band_new(int size, int reach);
void band_free(struct band *band);
void band_clear(struct band *band);

/* The row, to be indexed by column. */
static inline double *band_row(const struct band *band, int row)
{
    return band->cells + (ptrdiff_t)row * 2 * band->reach + band->reach;
}

/* to[i] -= factor * from[i], for each i from `first` up to but not including `end`. */
static inline void subtract_multiple(double *restrict to, const double *restrict from,
                                     double factor, ptrdiff_t first, ptrdiff_t end)
{
    /* Four at a time, which compilers turn into vector code even at -O2. */
    ptrdiff_t i = first;
    for (; i + 4 <= end; i += 4) {
        to[i] -= factor * from[i];
        to[i + 1] -= factor * from[i + 1];
        to[i + 2] -= factor * from[i + 2];
        to[i + 3] -= factor * from[i + 3];
    }
    for (; i < end; i++)
        to[i] -= factor * from[i];
}

/* Replaces two right-hand sides by their solutions, and spoils the band. It eliminates from the
 * last row up, without pivoting, so every trailing block must be regular; false if one is not. */
bool band_solve(struct band *band, double *a, double *b);
