/* Where a chart's numbers go and what colour they get: shared by the screen and SVG. */
#pragma once

#include <stdint.h>

#include "core/base/strbuf.h"
#include "core/report/chart.h"

enum { MOST_TICKS = 24 };

/* Copies of the chart's axes whose ranges are settled and not empty. They borrow their titles. */
struct axis chart_fitted_x(const struct chart *chart);
struct axis chart_fitted_y(const struct chart *chart);
struct axis matrix_fitted_scale(const struct matrix *matrix);

/* 0 at the low end of a fitted axis, 1 at the high end, and beyond for values outside it. */
double axis_position(const struct axis *axis, double value);
/* Fills `ticks` with about `wanted` round values on a fitted axis, and returns how many. */
int axis_ticks(const struct axis *axis, int wanted, double ticks[MOST_TICKS]);
void axis_format(const struct axis *axis, double value, struct strbuf *out);

/* The highest point of the curve; 1 if there is none. */
double matrix_curve_peak(const struct matrix *matrix);

/* 0xRRGGBB for a position from 0 to 1, on a ramp whose lightness rises steadily; or, diverging,
 * from blue through grey to orange. */
uint32_t ramp_colour(double position, bool diverging);
