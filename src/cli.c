#include "src/cli.h"

#include <errno.h>
#include <stdio.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/io/file.h"

#define ENCODING_FLAG                                                                    \
    {                                                                                    \
        "encoding", "NAME", "the file's encoding, such as Shift_JIS (default: detected)" \
    }

const struct flag input_flags[] = {
    {"name", "NAME", "the table, deck or scenario to use (default: the first)"},
    ENCODING_FLAG,
    {0},
};

const struct flag encoding_flags[] = {ENCODING_FLAG, {0}};

const struct flag sheet_flags[] = {
    {"columns", "ROLE=COLUMN,...",
     "which columns of a CSV hold what, such as item=Drop,weight=Odds"},
    {"label", "COLUMN", "name the items by this column"},
    {0},
};

const struct flag output_flags[] = {
    {"json", NULL, "print JSON alone"},
    {"csv", NULL, "print CSV alone"},
    {"show", "percent|one-in|fraction", "how the readable table shows chances"},
    {0},
};

const struct flag plot_flags[] = {
    {"plot", "FILE", "also draw the chart, as SVG"},
    {0},
};

/* Prints a line on standard error, and frees it. */
static void complain(struct strbuf *line)
{
    struct strbuf visible = {0};
    text_add_visible(&visible, strbuf_text(line));
    fprintf(stderr, "%s\n", strbuf_text(&visible));
    strbuf_free(&visible);
    strbuf_free(line);
}

enum status cli_usage(const struct args *args, const char *format, ...)
{
    const char *name = args->command->name;
    struct strbuf line = {0};
    strbuf_add(&line, "oddsmith: ");
    va_list arguments;
    va_start(arguments, format);
    strbuf_vaddf(&line, format, arguments);
    va_end(arguments);
    complain(&line);
    fprintf(stderr, "Try 'oddsmith %s%s--help'.\n", name, *name ? " " : "");
    return STATUS_BAD_USAGE;
}

const char *cli_shown_path(const char *path)
{
    return text_equal(path, "-") ? "<stdin>" : path;
}

enum status cli_fail(const char *path, const struct error *error)
{
    struct strbuf line = {0};
    strbuf_add(&line, path || error->file[0] ? "" : "oddsmith: ");
    error_describe(error, cli_shown_path(path), &line);
    complain(&line);
    return STATUS_BAD_INPUT;
}

void cli_warn(const char *path, const struct problems *problems)
{
    ARRAY_EACH (problem, *problems) {
        struct strbuf line = {0};
        problem_describe(problem, cli_shown_path(path), &line);
        complain(&line);
    }
}

bool args_integer(const struct args *args, const char *flag, int64_t low, int64_t high,
                  int64_t *value, struct error *error)
{
    const char *text = args_value(args, flag);
    return !text || parse_integer(text, low, high, value, error) ||
           FAIL_WITHIN(error, 0, "--%s", flag);
}

bool args_int(const struct args *args, const char *flag, int low, int high, int *value,
              struct error *error)
{
    const char *text = args_value(args, flag);
    return !text || parse_int(text, low, high, value, error) || FAIL_WITHIN(error, 0, "--%s", flag);
}

struct import_options cli_import_options(const struct args *args, const char *kind)
{
    return (struct import_options){kind, args_value(args, "encoding"), args_value(args, "columns"),
                                   args_value(args, "label")};
}

struct document *cli_open(const struct args *args, const char *path, const char *kind)
{
    struct import_options options = cli_import_options(args, kind);
    struct imported imported;
    struct error error;
    struct document *document = NULL;
    if (import_file(path, &options, &imported, &error)) {
        document = document_retain(imported.document);
        cli_warn(path, &imported.problems);
    } else {
        cli_fail(path, &error);
    }
    imported_free(&imported);
    return document;
}

static void explain_missing(const struct document *document, const char *kind, const char *name,
                            struct error *error)
{
    const char *noun = formats_of(kind)->noun;
    struct strings names = {0};
    document_names(document, kind, &names);
    const struct model_formats *found =
        document->sections.count ? formats_of(ARRAY_LAST(document->sections)->kind) : NULL;
    if (names.count) {
        int nearest = text_nearest(name, (const char *const *)names.items, names.count);
        error_set(error, 0, "no %s is named \"%s\"; did you mean \"%s\"?", noun, name,
                  names.items[MAX(nearest, 0)]);
    } else if (found) {
        error_set(error, 1, "this holds a %s, and no %s", found->noun, noun);
    } else {
        error_set(error, 1, "this holds no %s", noun);
    }
    strings_free(&names);
}

struct document *cli_open_section(const struct args *args, const char *path, const char *kind,
                                  size_t *index)
{
    struct document *document = cli_open(args, path, kind);
    if (!document)
        return NULL;
    int found = document_find(document, kind, args_value(args, "name"));
    if (found < 0) {
        struct error error;
        explain_missing(document, kind, args_value(args, "name"), &error);
        cli_fail(path, &error);
        document_release(document);
        return NULL;
    }
    *index = (size_t)found;
    return document;
}

enum status cli_print(struct strbuf *text)
{
    bool ok =
        fwrite(strbuf_text(text), 1, text->length, stdout) == text->length && fflush(stdout) == 0;
    struct error error;
    error_set(&error, 0, "cannot write the output: %s", strerror(errno));
    strbuf_free(text);
    return ok ? STATUS_DONE : cli_fail(NULL, &error);
}

static bool write_plot(const struct chart *chart, const char *path, struct error *error)
{
    if (!chart)
        return FAIL(error, "this answer has no chart to draw");
    struct strbuf svg = {0};
    svg_write_chart(chart, &svg);
    bool ok = file_save(path, &svg, error);
    strbuf_free(&svg);
    return ok;
}

static enum status print_report(const struct args *args, const struct report *report)
{
    const char *plot = args_value(args, "plot"), *show = args_value(args, "show");
    struct error error;
    int style = CHANCE_PERCENT;
    if (show && !parse_choice(show, chance_style_names, CHANCE_STYLES, &style, &error)) {
        error_wrap(&error, 0, "--show");
        return cli_fail(NULL, &error);
    }
    if (plot && !write_plot(report->chart, plot, &error))
        return cli_fail(plot, &error);
    struct strbuf text = {0};
    if (args_has(args, "json"))
        json_write(report->json, &text);
    else if (!args_has(args, "csv"))
        report_write_text(report, (enum chance_style)style, &text);
    else if (report->data || report->tables.count)
        csv_write_table(report->data ? report->data : report->tables.items[0], &text);
    return cli_print(&text);
}

enum status cli_report(const struct args *args, struct report *report)
{
    enum status status = print_report(args, report);
    report_free(report);
    return status;
}
