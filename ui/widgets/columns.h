/* Fitting columns of cells to a width, and drawing them: what grids and report tables share. */
#pragma once

#include "core/base/strbuf.h"
#include "ui/term/canvas.h"

enum { MOST_COLUMNS = 48 };

struct column {
    const char *title;
    bool right;    /* numbers: aligned to the right, and dropped sooner than cut */
    bool bar;      /* shows each cell's `bar`, in the room that is left over */
    bool editable; /* Left and Right stop here */
    int spare;     /* when room is short the highest goes first; 0 stays to the last */
    int least;     /* the narrowest that text is cut to; 0 for the usual */
};

/* Starts out empty and plain. */
struct cell_look {
    struct strbuf text;
    unsigned style;
    double bar; /* from 0 to 1 */
};

/* Cells are asked for only around the rows on screen, so there may be millions. */
struct cells {
    const struct column *columns;
    size_t column_count, row_count;
    void (*fill)(void *context, size_t row, size_t column, struct cell_look *cell);
    void *context;
};

struct column_layout {
    int x[MOST_COLUMNS], width[MOST_COLUMNS]; /* a column that is left out has no width */
};

/* Measures the rows from `first` to before `end`. The column `kept`, unless -1, is not left out. */
void columns_fit(const struct cells *cells, size_t first, size_t end, int width, int kept,
                 struct column_layout *layout);
void columns_draw_titles(const struct cells *cells, const struct column_layout *layout,
                         struct canvas line);
/* `added` is added to every cell's style; the column `marked`, unless -1, stands out. */
void columns_draw_row(const struct cells *cells, const struct column_layout *layout, size_t row,
                      struct canvas line, unsigned added, int marked);
