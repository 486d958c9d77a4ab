/* A chart on the screen, with its axes and legend. Its title is left to the caller. */
#pragma once

#include "core/report/chart.h"
#include "ui/term/canvas.h"
#include "ui/term/key.h"

/* A cursor on a heatmap or on stacked bars. All zeros is a new one; it needs no clean-up. The
 * caller says in words what is under it. */
struct chart_cursor {
    size_t column, row; /* of the matrix; may be set at any time, and drawing brings it inside */

    /* As last drawn. */
    size_t columns, rows;
    struct canvas plot;
};

/* `cursor` may be NULL. Rows and columns that outnumber the cells are merged, but never the column
 * under the cursor. */
void chart_view_draw(struct chart_cursor *cursor, struct canvas canvas, const struct chart *chart);
/* Home and End go to the first and last column; the page keys, to the top and bottom row. */
void chart_cursor_move(struct chart_cursor *cursor, enum motion motion);
/* For a place on the screen. Returns whether it is on the plot, where the cursor then goes. */
bool chart_cursor_click(struct chart_cursor *cursor, int x, int y);
