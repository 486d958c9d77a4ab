#include "core/report/report.h"

#include <inttypes.h>
#include <math.h>

#include "core/base/text.h"

/* Apostrophes are looked through, so that a name which itself begins '= comes back whole. */
static bool reads_as_formula(const char *text)
{
    text += strspn(text, "' ");
    return *text && strchr("=+-@\t\r", *text);
}

const char *csv_unguard(const char *cell)
{
    return cell + (*cell == '\'' && reads_as_formula(cell));
}

void csv_write_text(const char *text, char separator, struct strbuf *out)
{
    bool quoted = strpbrk(text, "\",;\t\r\n") || strchr(text, separator) || *text == ' ' ||
                  text_ends_with(text, " ");
    strbuf_add(out, quoted ? "\"" : "");
    strbuf_add(out, reads_as_formula(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            strbuf_add_char(out, '"');
        strbuf_add_char(out, *text);
    }
    strbuf_add(out, quoted ? "\"" : "");
}

/* A report may go to a terminal, so its text loses its control characters. */
static void write_visible(const char *text, struct strbuf *out)
{
    struct strbuf visible = {0};
    text_add_visible(&visible, text);
    csv_write_text(strbuf_text(&visible), ',', out);
    strbuf_free(&visible);
}

static void write_cell(const struct cell *cell, struct strbuf *out)
{
    if (cell->kind == CELL_TEXT) {
        write_visible(cell->text, out);
    } else if (cell->kind == CELL_COUNT) {
        strbuf_addf(out, "%" PRId64, cell->count);
    } else if (cell->kind != CELL_EMPTY) {
        double value = cell->kind == CELL_ONE_IN ? 1 / cell->number.value : cell->number.value;
        if (isfinite(value))
            real_format(value, out);
    }
}

void csv_write_table(const struct table *table, struct strbuf *out)
{
    size_t columns = table->columns.count;
    for (size_t i = 0; i < columns; i++) {
        write_visible(table->columns.items[i], out);
        strbuf_add_char(out, i + 1 < columns ? ',' : '\n');
    }
    for (size_t i = 0; columns && i < table->cells.count; i++) {
        write_cell(&table->cells.items[i], out);
        strbuf_add_char(out, (i + 1) % columns ? ',' : '\n');
    }
}
