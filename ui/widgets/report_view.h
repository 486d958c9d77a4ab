/* A report on the screen: the same tables, notes and chart that a command prints. */
#pragma once

#include "core/report/report.h"
#include "ui/widgets/grid.h"

/* Presents a table as cells, for a grid. Both must outlive the result. */
struct table_cells {
    const struct table *table;
    enum chance_style style;
    struct column columns[MOST_COLUMNS];
};

struct cells table_cells(struct table_cells *adapter, const struct table *table,
                         enum chance_style style);

/* All zeros is a new view; it needs no clean-up. */
struct report_view {
    size_t top;
    size_t line_count; /* this and the next, as last drawn */
    int height;
};

/* The tables and then the notes, scrolling. The title is left to the caller. */
void report_view_draw(struct report_view *view, struct canvas canvas, const struct report *report,
                      enum chance_style style);
/* The same, with the report's chart beside or above it. */
void report_view_draw_with_chart(struct report_view *view, struct canvas canvas,
                                 const struct report *report, enum chance_style style);
void report_view_move(struct report_view *view, enum motion motion);
/* The lines that the tables and notes take at that width. */
size_t report_view_height(const struct report *report, int width);
/* The cells that the widest table takes, given `most`. */
int report_view_width(const struct report *report, enum chance_style style, int most);
