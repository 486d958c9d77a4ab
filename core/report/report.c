#include "core/report/report.h"

#include "core/base/text.h"

/* One very long name must not push every other row's numbers off the screen. */
enum { WIDEST_COLUMN = 60 };

struct report *report_new(const char *title_format, ...)
{
    struct report *report = xcalloc(1, sizeof *report);
    struct strbuf title = {0};
    va_list arguments;
    va_start(arguments, title_format);
    strbuf_vaddf(&title, title_format, arguments);
    va_end(arguments);
    report->title = strbuf_take(&title);
    return report;
}

void report_free(struct report *report)
{
    if (!report)
        return;
    ARRAY_EACH (table, report->tables)
        table_free(*table);
    ARRAY_FREE(report->tables);
    strings_free(&report->notes);
    chart_free(report->chart);
    json_decref(report->json);
    table_free(report->data);
    free(report->title);
    free(report);
}

struct table *report_add_table(struct report *report, const char *title, const char *const *columns)
{
    ARRAY_PUSH(report->tables, table_new(title, columns));
    return ARRAY_LAST(report->tables);
}

struct column_layout {
    int width;
    bool right;
};

/* Adds the header's texts and then every cell's, each with its terminator. */
static void format_cells(const struct table *table, enum chance_style style, struct strbuf *texts)
{
    ARRAY_EACH (title, table->columns)
        strbuf_add_bytes(texts, *title, strlen(*title) + 1);
    struct strbuf cell = {0};
    for (size_t i = 0; i < table_row_count(table) * table->columns.count; i++) {
        strbuf_truncate(&cell, 0);
        cell_format(&table->cells.items[i], style, &cell);
        strbuf_add_bytes(texts, strbuf_text(&cell), cell.length + 1);
    }
    strbuf_free(&cell);
}

static void write_line(const char *text, struct strbuf *out)
{
    text_add_visible(out, text);
    while (out->length && out->data[out->length - 1] == ' ')
        strbuf_truncate(out, out->length - 1);
    strbuf_add_char(out, '\n');
}

static void write_table(const struct table *table, enum chance_style style, struct strbuf *out)
{
    size_t columns = table->columns.count, rows = table_row_count(table) + 1;
    struct column_layout *layout = xcalloc(columns, sizeof *layout);
    struct strbuf texts = {0};
    format_cells(table, style, &texts);
    bool headed = false;
    for (size_t column = 0; column < columns; column++) {
        headed |= table->columns.items[column][0] != '\0';
        layout[column].right = table_column_is_numeric(table, column);
    }
    const char *text = strbuf_text(&texts);
    for (size_t i = 0; i < rows * columns; i++, text += strlen(text) + 1) {
        int width = text_width(text);
        layout[i % columns].width = CLAMP(width, layout[i % columns].width, WIDEST_COLUMN);
    }
    if (table->title)
        write_line(table->title, out);
    text = strbuf_text(&texts) + (headed ? 0 : columns);
    for (size_t row = headed ? 0 : 1; row < rows; row++) {
        for (size_t column = 0; column < columns; column++, text += strlen(text) + 1) {
            int padding = MAX(layout[column].width - text_width(text), 0);
            strbuf_add_repeated(out, " ", layout[column].right ? padding : 0);
            text_add_visible(out, text);
            strbuf_add_repeated(out, " ", layout[column].right ? 2 : padding + 2);
        }
        write_line("", out);
    }
    strbuf_free(&texts);
    free(layout);
}

void report_write_text(const struct report *report, enum chance_style style, struct strbuf *out)
{
    if (report->title[0])
        write_line(report->title, out);
    ARRAY_EACH (table, report->tables) {
        strbuf_separate(out, "\n");
        write_table(*table, style, out);
    }
    if (report->notes.count)
        strbuf_separate(out, "\n");
    ARRAY_EACH (note, report->notes)
        write_line(*note, out);
}
