#include "core/report/table.h"

#include <math.h>

struct table *table_new(const char *title, const char *const *columns)
{
    struct table *table = xcalloc(1, sizeof *table);
    replace_string(&table->title, title);
    for (; *columns; columns++)
        strings_add(&table->columns, *columns);
    return table;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    ARRAY_EACH (cell, table->cells) {
        if (cell->kind == CELL_TEXT)
            free(cell->text);
        else if (cell->kind >= CELL_CHANCE)
            number_free(&cell->number);
    }
    ARRAY_FREE(table->cells);
    strings_free(&table->columns);
    free(table->title);
    free(table);
}

void table_add_empty(struct table *table)
{
    ARRAY_PUSH(table->cells, (struct cell){.kind = CELL_EMPTY});
}

void table_add_text(struct table *table, const char *text)
{
    ARRAY_PUSH(table->cells, (struct cell){.kind = CELL_TEXT, .text = xstrdup(text)});
}

void table_add_textf(struct table *table, const char *format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vaddf(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(table->cells, (struct cell){.kind = CELL_TEXT, .text = strbuf_take(&text)});
}

void table_add_count(struct table *table, int64_t count)
{
    ARRAY_PUSH(table->cells, (struct cell){.kind = CELL_COUNT, .count = count});
}

void table_add_number(struct table *table, enum cell_kind kind, const struct number *number)
{
    ARRAY_PUSH(table->cells, (struct cell){.kind = kind, .number = number_copy(number)});
}

void table_add_real(struct table *table, enum cell_kind kind, double value)
{
    ARRAY_PUSH(table->cells, (struct cell){.kind = kind, .number = number_numerical(value)});
}

size_t table_row_count(const struct table *table)
{
    return table->columns.count ? table->cells.count / table->columns.count : 0;
}

const struct cell *table_cell(const struct table *table, size_t row, size_t column)
{
    return &table->cells.items[row * table->columns.count + column];
}

bool table_column_is_numeric(const struct table *table, size_t column)
{
    for (size_t row = 0; row < table_row_count(table); row++)
        if (table_cell(table, row, column)->kind > CELL_TEXT)
            return true;
    return false;
}

/* Two decimals, or as many as reach the first digit. */
static void format_change(double change, struct strbuf *out)
{
    double points = change * 100, size = fabs(points);
    if (size < 1e-12)
        strbuf_add(out, "0");
    else if (size < 1e-7)
        strbuf_add(out, points > 0 ? "+tiny" : "-tiny");
    else
        strbuf_addf(out, "%+.*f", size < 0.005 ? -(int)floor(log10(size * 1.05)) : 2, points);
}

void cell_format(const struct cell *cell, enum chance_style style, struct strbuf *out)
{
    switch (cell->kind) {
    case CELL_EMPTY:
        break;
    case CELL_TEXT:
        strbuf_add(out, cell->text);
        break;
    case CELL_COUNT:
        count_format(cell->count, out);
        break;
    case CELL_CHANCE:
        number_format_chance(&cell->number, style, out);
        break;
    case CELL_ONE_IN:
        if (cell->number.value > 0)
            number_format_chance(&cell->number, CHANCE_ONE_IN, out);
        else
            strbuf_add(out, "never");
        break;
    case CELL_CHANGE:
        format_change(cell->number.value, out);
        break;
    case CELL_AMOUNT:
        number_format_amount(&cell->number, out);
        break;
    }
}
