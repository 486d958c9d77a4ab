/* Everything that one answer has to show. A command prints it; a pane draws it. */
#pragma once

#include <jansson.h>

#include "core/report/chart.h"
#include "core/report/table.h"

/* A report owns its parts. Any of them may be absent. */
struct report {
    char *title;
    ARRAY(struct table *) tables;
    struct strings notes; /* assumptions and cautions, shown after the tables */
    struct chart *chart;  /* for --plot */
    json_t *json;         /* for --json */
    struct table *data;   /* for --csv, where that is not the first table */
};

struct report *report_new(const char *title_format, ...) PRINTF_LIKE(1, 2);
void report_free(struct report *report); /* accepts NULL */
/* Adds a table made by table_new(), and returns it to be filled. */
struct table *report_add_table(struct report *report, const char *title,
                               const char *const *columns);

/* Adds aligned text that is safe to send to a terminal. */
void report_write_text(const struct report *report, enum chance_style style, struct strbuf *out);

/* New references. {"value", "exact", "method"}, with "low" and "high" when simulated. */
json_t *json_of_number(const struct number *number);
json_t *json_of_real(double value);     /* null unless finite */
json_t *json_of_text(const char *text); /* malformed bytes become U+FFFD */
json_t *json_of_strings(const struct strings *list);
/* Consumes a value, and returns a stand-in that only json_write() understands but that takes a
 * tenth of the memory: for the members of a very long list. */
json_t *json_frozen(json_t *value);
/* Adds indented JSON with the shortest exact digits for each real, and no raw control character. */
void json_write(const json_t *value, struct strbuf *out);
/* The same, with a line for each member of that many outer levels. */
void json_write_indented(const json_t *value, int levels, struct strbuf *out);

/* Adds the table with a header line. Numbers are bare and at full precision. */
void csv_write_table(const struct table *table, struct strbuf *out);
/* Adds the user's text as one cell, quoted as needed. Text that a spreadsheet would run as a
 * formula gets an apostrophe in front, which csv_unguard() takes off again. */
void csv_write_text(const char *text, char separator, struct strbuf *out);
const char *csv_unguard(const char *cell);

/* Adds a self-contained SVG document. */
void svg_write_chart(const struct chart *chart, struct strbuf *out);
