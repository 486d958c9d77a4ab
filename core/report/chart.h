/* A picture of results, built once and drawn on screen and as SVG. A chart owns all that it points
 * to. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"

enum chart_kind {
    CHART_LINES,   /* `series` over two numeric axes */
    CHART_HEATMAP, /* `matrix` as colours, with its curve underneath */
    CHART_STACKS,  /* each column of `matrix` as a bar as high as its curve, split by its values */
};

enum unit {
    UNIT_PLAIN,
    UNIT_CHANCE, /* 0 to 1, labelled in percent */
    UNIT_COUNT,  /* whole numbers, labelled 1k, 10M */
};

struct axis {
    char *title;
    enum unit unit;
    bool logarithmic;
    double low, high; /* fitted to the data when they are equal */
};

enum series_style {
    SERIES_LINE,
    SERIES_BARS,
    SERIES_REFERENCE, /* a dashed line, such as the exact answer */
    SERIES_BAND,      /* the area from y to y2 */
};

struct point {
    double x, y, y2;
};

struct series {
    char *name; /* NULL keeps it out of the legend */
    enum series_style style;
    double bar_width;           /* along x; 1 at first */
    ARRAY(struct point) points; /* by rising x */
};

struct matrix_mark {
    size_t row;
    char *label;
};

struct matrix {
    size_t columns, rows; /* row 0 is drawn at the bottom */
    double *values;       /* [row * columns + column]; NaN is left blank */
    struct strings column_labels, row_labels;
    struct axis scale; /* of the values; one that reaches below 0 is drawn diverging */
    bool additive;     /* rows that must share a line of the screen are summed, not averaged */
    double *curve;     /* a height for each column; or NULL */
    char *curve_title;
    ARRAY(struct matrix_mark) marks; /* rows to point out */
};

struct chart {
    enum chart_kind kind;
    char *title;
    struct axis x, y;
    ARRAY(struct series *) series;
    struct matrix matrix;
};

struct chart *chart_new(enum chart_kind kind, const char *title, const char *x_title,
                        const char *y_title);
void chart_free(struct chart *chart); /* accepts NULL */

struct series *chart_add_series(struct chart *chart, const char *name, enum series_style style);
void series_add(struct series *series, double x, double y);
void series_add_band(struct series *series, double x, double low, double high);

/* Gives the chart a matrix of NaNs. The caller adds one label for each column and row. */
struct matrix *chart_add_matrix(struct chart *chart, size_t columns, size_t rows,
                                const char *scale_title);
/* Gives the matrix a curve of zeros, and returns it. */
double *matrix_add_curve(struct matrix *matrix, const char *title);
void matrix_add_mark(struct matrix *matrix, size_t row, const char *label);
