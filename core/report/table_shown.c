/* A table as people see it. */
#include <math.h>

#include "core/report/table.h"

static bool shows_marks(const struct table *table)
{
    ARRAY_EACH (note, table->row_notes)
        if (note->mark != MARK_NONE)
            return true;
    return false;
}

size_t table_shown_columns(const struct table *table)
{
    if (!table->labelled.count)
        return 0;
    return table->shape == TABLE_RECORD ? 2 : shows_marks(table) + table->labelled.count;
}

size_t table_shown_rows(const struct table *table)
{
    return table->shape == TABLE_RECORD ? table->labelled.count : table_row_count(table);
}

const char *table_shown_label(const struct table *table, size_t column)
{
    size_t marks = shows_marks(table);
    if (table->shape == TABLE_RECORD || column < marks)
        return "";
    return table->columns.items[table->labelled.items[column - marks]].label;
}

static struct cell borrowed(const char *text)
{
    return (struct cell){.kind = CELL_TEXT, .text = (char *)text};
}

struct cell table_shown_cell(const struct table *table, size_t row, size_t column)
{
    if (table->shape == TABLE_RECORD) {
        size_t field = table->labelled.items[row];
        return column ? table->cells.items[field] : borrowed(table->columns.items[field].label);
    }

    size_t marks = shows_marks(table);
    if (column < marks)
        return borrowed(mark_sign(table_row_note(table, row)->mark));
    return *table_cell(table, row, table->labelled.items[column - marks]);
}

bool table_shows_labels(const struct table *table)
{
    for (size_t column = 0; column < table_shown_columns(table); column++)
        if (*table_shown_label(table, column))
            return true;
    return false;
}

bool table_shows_numbers(const struct table *table, size_t column)
{
    for (size_t row = 0; row < table_shown_rows(table); row++)
        if (table_shown_cell(table, row, column).kind >= CELL_COUNT)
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
    case CELL_FLAG:
        strbuf_add(out, cell->count ? "yes" : "no");
        break;
    case CELL_TABLE:
        for (size_t row = 0; row < table_row_count(cell->table); row++) {
            strbuf_add(out, row ? ", " : "");
            cell_format(table_cell(cell->table, row, 0), style, out);
        }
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
