/* Linear equations whose coefficients lie near the diagonal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Row i may hold columns i - reach to i + reach. Pivoting needs room for `reach` more. */
struct band {
    int size, reach;
    double *cells;
    int *ends; /* for each row, a column from which it is all zeros; the caller keeps these true */
};

struct band band_new(int size, int reach);
void band_free(struct band *band);
void band_clear(struct band *band);

/* The row, to be indexed by column. */
static inline double *band_row(const struct band *band, int row)
{
    return band->cells + (ptrdiff_t)row * 3 * band->reach + band->reach;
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

/* Replaces two right-hand sides by their solutions, by Gaussian elimination with partial pivoting,
 * and spoils the band. False if it is singular. */
bool band_solve(struct band *band, double *a, double *b);
