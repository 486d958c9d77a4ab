/* Excel's workbooks. A cell is read as its value: a formula's last result, a percentage with its
 * sign, a date as YYYY-MM-DD, and text without its furigana. A row's line is its number. */
#pragma once

#include "core/io/container.h"
#include "core/io/sheet.h"

enum cell_format { FORMAT_PLAIN, FORMAT_PERCENT, FORMAT_DATE };

/* Release with xlsx_free(), whether it was opened or not. */
struct xlsx {
    const struct container *container;
    struct strings names, parts;     /* of its worksheets, the hidden ones last */
    struct strbuf shared;            /* the shared strings, each ending in a zero */
    ARRAY(size_t) starts;            /* of those */
    ARRAY(enum cell_format) formats; /* for each style */
};

/* `container` may be NULL. */
bool xlsx_recognise(const struct container *container);
bool xlsx_open(const struct container *container, struct xlsx *out, struct error *error);
void xlsx_free(struct xlsx *book);

/* With `peeking`, reads only the first rows. Release `out` with sheet_free() either way. */
bool xlsx_read_sheet(const struct xlsx *book, size_t index, bool peeking, struct sheet *out,
                     struct error *error);
/* Adds a cell's address, such as C4, for a column from 0. */
void xlsx_describe_cell(int line, int column, struct strbuf *out);
