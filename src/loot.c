#include "src/loot.h"

#include "core/base/text.h"
#include "core/loot/model/percent.h"
#include "core/loot/report/answers.h"
#include "core/loot/report/odds_report.h"
#include "core/loot/report/stage_report.h"
#include "core/loot/rows/links.h"

enum { LARGE_TABLE = 20000 };

static const struct setting question_flags[] = {
    {.key = "target",
     .argument = "NAME=CHANCE",
     .help = "find the weight that gives an item this chance per roll"},
    {.key = "lock",
     .argument = "NAME",
     .help = "with --target, keep this row's chance; may be repeated"},
    {.key = "collect",
     .type = SETTING_SWITCH,
     .help = "the mean rolls to see every row that can drop"},
    {.key = "set",
     .argument = "ITEM",
     .help = "with --collect, collect only these items; may be repeated"},
    {.key = "by", .argument = "COLUMN", .help = "add up the rows by their value in this column"},
    {.key = "stages", .argument = "A-B", .help = "the odds over a run through these stages"},
    {.key = "per-stage",
     .argument = "N",
     .help = "the openings on each stage of the run (default: 1)"},
    {.key = "map", .type = SETTING_SWITCH, .help = "every item's chance on every stage"},
    {.key = "item", .argument = "NAME", .help = "one item's chance on every stage"},
    {0},
};

static enum status check_usage(const struct args *args)
{
    static const char *const needs[][2] = {
        {"lock", "target"}, {"set", "collect"}, {"per-stage", "stages"}};
    static const char *const across_stages[] = {"stages", "map", "item"};
    static const char *const others[] = {"stages", "map",     "item", "stage",
                                         "target", "collect", "by"};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (args_has(args, needs[i][0]) && !args_has(args, needs[i][1]))
            return cli_usage(args, "--%s needs --%s", needs[i][0], needs[i][1]);
    for (size_t i = 0; i < COUNT_OF(across_stages); i++)
        for (size_t k = i + 1; k < COUNT_OF(others); k++)
            if (args_has(args, across_stages[i]) && args_has(args, others[k]))
                return cli_usage(args, "--%s does not go with --%s", across_stages[i], others[k]);
    return STATUS_DONE;
}

static enum loot_form form_of(const struct args *args)
{
    if (args_has(args, "json"))
        return LOOT_FORM_JSON;
    return args_has(args, "csv") ? LOOT_FORM_CSV : LOOT_FORM_READABLE;
}

/* Percentages that are silently rescaled are the classic mistake. */
static void warn_of_totals(const struct loot_input *input, struct range stages)
{
    struct problems problems = {0};
    ARRAY_EACH (table, input->model->tables) {
        ARRAY_EACH (pool, table->pools) {
            struct loot_totals totals = {0};
            struct strbuf text = {0};
            loot_wrong_totals(pool, stages, 1, &totals);
            ARRAY_EACH (total, totals) {
                loot_total_describe(total, input->model->staged, &text);
                loot_problem(&problems, SEVERITY_WARNING, input->document, table->section,
                             pool->entries.items->row,
                             "%s, so they count as weights (normalise them, add a nothing row, or "
                             "use --mode chance)",
                             strbuf_text(&text));
            }
            strbuf_free(&text);
            loot_totals_free(&totals);
        }
    }
    cli_warn(input->path, &problems);
    problems_free(&problems);
}

/* An item, or failing that a row of the table that opens another or drops nothing. */
static bool find_target(const struct loot_input *input, const char *name,
                        struct loot_target *target, struct error *error)
{
    const struct section *section = input->document->sections.items[input->index];
    struct loot_places places = {0};
    if (loot_model_item(input->model, name, &target->item, error))
        return true;
    loot_table_places(&input->model->tables.items[0], &places);
    ARRAY_EACH (place, places)
        if (text_same_name(section->rows.items[place->entry->row]->value, name) &&
            (target->entry_id < 0 || loot_is_live(place->stages, input->stage)))
            target->entry_id = place->entry->id;
    ARRAY_FREE(places);
    return target->entry_id >= 0;
}

static bool add_target(const struct loot_input *input, const char *text, struct report *report,
                       struct error *error)
{
    const char *equals = strrchr(text, '=');
    if (!equals)
        return FAIL(error, "--target: \"%s\" is not NAME=CHANCE", text);
    char *copy = xstrndup(text, (size_t)(equals - text)), *name = text_trim(copy);
    mpq_t chance;
    mpq_init(chance);
    struct loot_target target = {-1, -1, input->stage, chance};
    bool ok =
        parse_probability(equals + 1, chance, error) && find_target(input, name, &target, error);
    if (ok) {
        struct loot_fits fits;
        ok = loot_fit_target(input->model, &target, NULL, &fits, error);
        if (ok)
            loot_report_target(report, input->document, name, &fits);
        loot_fits_free(&fits);
    }
    mpq_clear(chance);
    free(copy);
    return ok || FAIL_WITHIN(error, 0, "--target %s", text);
}

static bool add_answers(const struct args *args, const struct loot_input *input,
                        struct report *report, struct error *error)
{
    const char *target = args_value(args, "target"), *column = args_value(args, "by");
    struct strings set = {0};
    args_values(args, "set", &set);
    bool ok = (!target || add_target(input, target, report, error)) &&
              (!args_has(args, "collect") ||
               loot_report_collecting(report, input->model, input->stage, &set, NULL, error)) &&
              (!column || loot_report_subtotals(report, input->document, input->model, input->stage,
                                                column, NULL, error));
    strings_free(&set);
    /* CSV holds one table: the last that was asked for. */
    while (form_of(args) == LOOT_FORM_CSV && report->tables.count > 1) {
        table_free(report->tables.items[0]);
        ARRAY_REMOVE(report->tables, 0);
    }
    return ok;
}

static bool answer_stage(const struct args *args, const struct loot_input *input,
                         struct report **report, struct error *error)
{
    struct loot_odds odds = {0};
    if (!loot_require_rows(input->model, input->stage, error)) {
        error->line = input->document->sections.items[input->index]->line;
        return false;
    }
    /* Fractions that are not shown only settle the last digit, which a huge table can do without.
     */
    bool fractions = args_has(args, "json") || args_has(args, "show") ||
                     input->model->entry_count <= LARGE_TABLE;
    if (!loot_odds(input->model, input->stage, fractions, NULL, &odds, error))
        return false;
    warn_of_totals(input, (struct range){input->stage, input->stage});
    *report = loot_odds_report(input->model, input->stage, &odds, form_of(args));
    loot_odds_free(&odds);
    return add_answers(args, input, *report, error);
}

static bool answer_run(const struct args *args, const struct loot_input *input,
                       struct report **report, struct error *error)
{
    struct loot_odds odds = {0};
    struct range stages;
    int64_t per_stage = 1;
    if (!loot_parse_run(input->model, args_value(args, "stages"), &stages, error))
        return FAIL_WITHIN(error, 0, "--stages");
    if (!args_integer(args, "per-stage", 1, LOOT_LAST_STAGE, &per_stage, error) ||
        !loot_run_odds(input->model, stages, per_stage, NULL, &odds, error))
        return false;
    warn_of_totals(input, stages);
    *report = loot_run_report(input->model, stages, per_stage, &odds, form_of(args));
    loot_odds_free(&odds);
    return true;
}

/* Makes the report of the stage map or of one item's curve; to one made already, adds the map. */
static bool answer_map(const struct args *args, const struct loot_model *model,
                       struct report **report, struct error *error)
{
    int item = -1;
    if (args_has(args, "item") && !loot_model_item(model, args_value(args, "item"), &item, error))
        return false;
    struct loot_progression progression;
    bool ok = loot_progression(model, NULL, &progression, error);
    if (ok && *report)
        (*report)->chart = loot_map_chart(model, &progression, 0, LOOT_MAPPED_ITEMS);
    else if (ok)
        *report = loot_stage_report(model, &progression, item, args_has(args, "json"));
    loot_progression_free(&progression);
    return ok;
}

static enum status answer(const struct args *args, struct loot_input *input)
{
    struct report *report = NULL;
    struct error error;
    bool ok = true;
    if (args_has(args, "stages"))
        ok = answer_run(args, input, &report, &error);
    else if (!args_has(args, "map") && !args_has(args, "item"))
        ok = answer_stage(args, input, &report, &error);
    if (ok && (!report || args_has(args, "plot")))
        ok = answer_map(args, input->model, &report, &error);
    if (ok)
        return cli_report(args, report);
    report_free(report);
    return cli_fail(input->path, &error);
}

static enum status run(const struct args *args)
{
    enum status status = check_usage(args);
    if (status != STATUS_DONE)
        return status;
    struct loot_input input;
    status = loot_input_open(args, &input);
    if (status == STATUS_DONE)
        status = answer(args, &input);
    loot_input_free(&input);
    return status;
}

const struct command loot_command = {
    .name = "loot",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "The exact odds of every item in a loot table.",
    .example = "loot --weights Gold=1,Silver=2,Copper=7 --rolls 2-4 --target Gold=5%",
    .flags = (const struct setting[]){{.include = loot_flags},
                                      {.include = question_flags},
                                      {.include = input_flags},
                                      {.include = sheet_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run,
};
