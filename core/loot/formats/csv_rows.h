/* The rows of a loot sheet that are no drops: remarks, titles, the header again, and totals. */
#pragma once

#include "core/loot/formats/csv_columns.h"

enum row_sort { ROW_DATA, ROW_REMARK, ROW_HEADER, ROW_TITLE };

bool cell_is_comment(const char *cell);
/* Whether the sheet is several tables, one under another. */
bool rows_are_stacked(const struct layout *layout);
/* Only a stacked sheet has titles. */
enum row_sort row_sort(const struct layout *layout, bool stacked, size_t row);
/* Whether blank lines stand above it. */
bool row_stands_apart(const struct sheet *sheet, size_t row);
/* The title that stands over a header, or "". */
const char *row_title_above(const struct sheet *sheet, size_t header);

/* Whether no more drops of its table follow, so that it could be their total. */
bool row_comes_last(const struct layout *layout, size_t row);
/* Whether it is a name such as Average, for a row under a total. */
bool cell_names_a_statistic(const char *cell);
