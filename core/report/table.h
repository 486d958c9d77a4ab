/* A typed table of results, built once and shown on screen, as text and as CSV. */
#pragma once

#include <stdint.h>

#include "core/base/number.h"

enum cell_kind {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_COUNT,  /* 34,538 */
    CELL_CHANCE, /* from 0 to 1, in the reader's chosen style */
    CELL_ONE_IN, /* a chance that always reads "1 in N"; N in CSV */
    CELL_CHANGE, /* a difference of chances, in signed percentage points */
    CELL_AMOUNT,
};

struct cell {
    enum cell_kind kind;
    union {
        char *text;
        int64_t count;
        struct number number;
    };
};

struct table {
    char *title; /* or NULL */
    struct strings columns;
    ARRAY(struct cell) cells; /* row after row */
};

/* `columns` ends with NULL; `title` may be NULL. More can be added to table->columns before the
 * first cell. */
struct table *table_new(const char *title, const char *const *columns);
void table_free(struct table *table); /* accepts NULL */

/* Each adds the next cell, wrapping to a new row, and copies what it is given. */
void table_add_empty(struct table *table);
void table_add_text(struct table *table, const char *text);
void table_add_textf(struct table *table, const char *format, ...) PRINTF_LIKE(2, 3);
void table_add_count(struct table *table, int64_t count);
void table_add_number(struct table *table, enum cell_kind kind, const struct number *number);
void table_add_real(struct table *table, enum cell_kind kind, double value);

size_t table_row_count(const struct table *table);
const struct cell *table_cell(const struct table *table, size_t row, size_t column);
/* Whether a column holds numbers, and so is aligned to the right. */
bool table_column_is_numeric(const struct table *table, size_t column);
/* Adds the cell as people read it. */
void cell_format(const struct cell *cell, enum chance_style style, struct strbuf *out);
