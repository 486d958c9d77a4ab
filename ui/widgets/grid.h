/* Rows and columns with a cursor, scrolling as needed. */
#pragma once

#include "ui/term/key.h"
#include "ui/widgets/columns.h"

/* All zeros is a new grid; it needs no clean-up. `row` and `column` may be set at any time. */
struct grid {
    size_t row, column; /* the cursor; drawing brings it to a row, and to an editable column */

    /* As last drawn. */
    size_t top, row_count;
    struct canvas body;
    struct column_layout layout;
    bool editable[MOST_COLUMNS];
};

/* The line of titles is left out if every title is NULL. */
void grid_draw(struct grid *grid, struct canvas canvas, const struct cells *cells, bool focused);
void grid_move(struct grid *grid, enum motion motion);
/* Moves to the next editable cell in reading order, or with a `direction` of -1 to the one before.
 * Returns false, and stays, if there is none. */
bool grid_step(struct grid *grid, const struct cells *cells, int direction);
/* For a place on the screen. Returns whether it is on a row, where the cursor then goes. */
bool grid_click(struct grid *grid, int x, int y);
/* Moves to the next row, going round, whose cell in `column` mentions the text. */
bool grid_find(struct grid *grid, const struct cells *cells, size_t column, const char *text);

/* Draws a thumb on the canvas's last column, if not all of `count` lines show. */
void scrollbar_draw(struct canvas canvas, size_t top, size_t count);
