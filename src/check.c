#include "core/base/text.h"
#include "src/cli.h"

static json_t *problems_json(const struct problems *problems)
{
    json_t *list = json_array();
    ARRAY_EACH (problem, *problems)
        json_array_append_new(
            list, json_pack("{s:s, s:o, s:o}", "severity", severity_name(problem->severity), "line",
                            problem->line ? json_integer(problem->line) : json_null(), "message",
                            json_of_text(problem->message)));
    return json_pack("{s:o}", "problems", list);
}

static struct report *problems_report(const char *path, const struct problems *problems)
{
    struct report *report = report_new("%s", "");
    report->json = problems_json(problems);
    report->data = table_new(NULL, (const char *[]){"severity", "line", "message", NULL});
    ARRAY_EACH (problem, *problems) {
        struct strbuf line = {0};
        problem_describe(problem, cli_shown_path(path), &line);
        ARRAY_PUSH(report->notes, strbuf_take(&line));
        table_add_text(report->data, severity_name(problem->severity));
        table_add_count(report->data, problem->line);
        table_add_text(report->data, problem->message);
    }
    size_t errors = problems_count(problems, SEVERITY_ERROR);
    size_t warnings = problems_count(problems, SEVERITY_WARNING);
    if (errors + warnings)
        strings_addf(&report->notes, "%zu error%s, %zu warning%s", errors,
                     text_plural((double)errors), warnings, text_plural((double)warnings));
    else
        strings_add(&report->notes, "No problems.");
    return report;
}

static enum status run(const struct args *args)
{
    const char *path = args_file(args);
    struct import_options options = cli_import_options(args, NULL);
    struct imported imported;
    struct error error;
    enum status status;
    if (import_file(path, &options, &imported, &error)) {
        check_document(imported.document, &imported.problems);
        status = cli_report(args, problems_report(path, &imported.problems));
        if (problems_count(&imported.problems, SEVERITY_ERROR))
            status = STATUS_BAD_INPUT;
    } else {
        status = cli_fail(path, &error);
    }
    imported_free(&imported);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "List the problems in a file; fail if any is an error.",
    .example = "check drops.csv",
    .flags =
        (const struct setting[]){
            {.include = encoding_flags}, {.include = sheet_flags}, {.include = output_flags}, {0}},
    .run = run,
};
