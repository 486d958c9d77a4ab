/* Everything that one answer has to show. A command prints it; a pane draws it. */
#pragma once

#include "core/base/error.h"
#include "core/report/chart.h"
#include "core/report/table.h"

/* Something of a model's own, and how to free it. All zeros is nothing. */
struct held {
    void *data;
    void (*release)(void *data);
};

/* Frees what it held, and holds `next`. */
void held_replace(struct held *held, struct held next);

/* A report owns its parts. Any of them may be absent. Nothing reads its prose back. */
struct report {
    char *title;
    ARRAY(struct table *) tables;
    struct strings assumptions; /* phrases, such as "no prizes" */
    struct strings notes;       /* sentences */
    struct problems warnings;   /* why the answer may be wrong; a command prints them on stderr */
    struct chart *chart;        /* for --plot */
    struct table *csv;          /* the table for --csv, where that is not the first one shown */
    /* For the screen: asking again, with the same memo, gives a better answer. */
    bool provisional;
    struct held workings; /* the solution behind it, for a view that has a cursor to explain */
};

enum report_form { FORM_SCREEN, FORM_TEXT, FORM_CSV, FORM_JSON };

struct report *report_new(const char *title_format, ...) PRINTF_LIKE(1, 2);
void report_free(struct report *report); /* accepts NULL */
/* Each adds a table as table_make() and table_new() do, and returns it to be filled. */
struct table *report_add(struct report *report, enum table_shape shape, const char *key,
                         const char *title, const struct heading *columns);
struct table *report_add_table(struct report *report, const char *title, const char *const *labels);
/* Adds a field to the record of the report's own figures, and returns that record for its cell:
 * table_add_count(report_field(report, "size", NULL), 60). */
struct table *report_field(struct report *report, const char *key, const char *label);
/* Moves all of `other` to the end of `report`, and frees it. Its table becomes the CSV. */
void report_join(struct report *report, struct report *other);

/* The table that has this key, and the cell of the figure that has it; or NULL. */
const struct table *report_table(const struct report *report, const char *key);
const struct cell *report_figure(const struct report *report, const char *key);
/* Adds the lines that follow the tables: the notes, and the assumptions under their heading. */
void report_footnotes(const struct report *report, struct strings *lines);

/* Adds aligned text that is safe to send to a terminal. */
void report_write_text(const struct report *report, enum chance_style style, struct strbuf *out);
/* Adds an object with the keyed tables and figures, the `assumptions` and the `notes`. */
void report_write_json(const struct report *report, struct strbuf *out);
void report_write_csv(const struct report *report, struct strbuf *out);

/* Adds the text as a JSON string that has no raw control character. */
void json_write_string(const char *text, struct strbuf *out);

/* Adds the table with a header line. Numbers are bare and at full precision. */
void csv_write_table(const struct table *table, struct strbuf *out);
/* Adds the user's text as one cell, quoted as needed. Text that a spreadsheet would run as a
 * formula gets an apostrophe in front, which csv_unguard() takes off again. */
void csv_write_text(const char *text, char separator, struct strbuf *out);
const char *csv_unguard(const char *cell);

/* Adds a self-contained SVG document. */
void svg_write_chart(const struct chart *chart, struct strbuf *out);
