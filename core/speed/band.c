#include "core/speed/band.h"

#include <math.h>

#include "core/base/memory.h"

static size_t cell_count(const struct band *band)
{
    return (size_t)band->size * (3 * (size_t)band->reach + 1);
}

struct band band_new(int size, int reach)
{
    struct band band = {.size = size, .reach = reach};
    band.cells = xcalloc(cell_count(&band), sizeof *band.cells);
    band.ends = xcalloc((size_t)size, sizeof *band.ends);
    return band;
}

void band_free(struct band *band)
{
    free(band->cells);
    free(band->ends);
}

void band_clear(struct band *band)
{
    memset(band->cells, 0, cell_count(band) * sizeof *band->cells);
    for (int row = 0; row < band->size; row++)
        band->ends[row] = row + 1;
}

static void swap(double *a, double *b)
{
    double held = *a;
    *a = *b;
    *b = held;
}

static void swap_rows(struct band *band, int upper, int lower)
{
    double *a = band_row(band, upper), *b = band_row(band, lower);
    int upper_end = band->ends[upper], lower_end = band->ends[lower];
    for (int column = upper; column < MAX(upper_end, lower_end); column++)
        swap(&a[column], &b[column]);
    band->ends[upper] = lower_end;
    band->ends[lower] = upper_end;
}

static bool eliminate(struct band *band, int column, double *a, double *b)
{
    int last = MIN(column + band->reach, band->size - 1), best = column;
    double largest = 0;
    for (int row = column; row <= last; row++) {
        double size = fabs(band_row(band, row)[column]);
        if (size > largest) {
            largest = size;
            best = row;
        }
    }
    if (largest == 0)
        return false;
    if (best != column) {
        swap_rows(band, column, best);
        swap(&a[column], &a[best]);
        swap(&b[column], &b[best]);
    }
    const double *pivot = band_row(band, column);
    double inverse = 1 / pivot[column];
    int end = band->ends[column];
    for (int row = column + 1; row <= last; row++) {
        double *cells = band_row(band, row), factor = cells[column] * inverse;
        if (factor == 0)
            continue;
        subtract_multiple(cells, pivot, factor, column + 1, end);
        band->ends[row] = MAX(band->ends[row], end);
        a[row] -= factor * a[column];
        b[row] -= factor * b[column];
    }
    return true;
}

bool band_solve(struct band *band, double *a, double *b)
{
    for (int column = 0; column < band->size; column++)
        if (!eliminate(band, column, a, b))
            return false;
    for (int row = band->size - 1; row >= 0; row--) {
        const double *cells = band_row(band, row);
        double rest_a = a[row], rest_b = b[row];
        for (int column = row + 1; column < band->ends[row]; column++) {
            rest_a -= cells[column] * a[column];
            rest_b -= cells[column] * b[column];
        }
        a[row] = rest_a / cells[row];
        b[row] = rest_b / cells[row];
    }
    return true;
}
