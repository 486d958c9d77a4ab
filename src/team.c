/* oddsmith team: a team's speeds against a field. */
#include "core/speed/solve/team.h"

#include "core/catalog/answer.h"
#include "src/request.h"

static const struct setting flags[] = {
    {.key = "against",
     .argument = "FILE",
     .help = "the usage file or workspace that holds the field (default: the team's own)"},
    {.key = "scenario",
     .argument = "NAME",
     .help = "the scenario to use from that file (default: the first)",
     .needs = "against"},
    {.key = "columns",
     .argument = "ROLE=COLUMN,...",
     .help = "which columns of a CSV hold what, such as name=Mon,weight=Picks"},
    {0},
};

/* Without --name, the first scenario that has a team. */
static int locate(const struct document *document, const char *name, struct error *error)
{
    int named = name ? document_find(document, KIND_SPEED, name) : -1;
    for (int i = 0; i < (int)document->sections.count; i++) {
        const struct section *section = document->sections.items[i];
        if ((!name || i == named) && section_is(section, KIND_SPEED) &&
            section_row(section, TEAM_MEMBER))
            return i;
    }

    if (name && named < 0)
        cli_explain_missing(document, KIND_SPEED, name, error);
    else
        error_set(error, 1, "this holds no team; expected a Showdown paste");
    return -1;
}

/* The scenario in --against, with the team in it. */
static struct section *combine(const struct args *args, const struct section *team)
{
    const char *path = args_value(args, "against"), *name = args_value(args, "scenario");
    if (!path)
        return section_retain(team);
    struct document *document = cli_open(args, path, KIND_SPEED);
    if (!document)
        return NULL;

    const struct section *field = document_section(document, KIND_SPEED, name);
    struct section *draft = field ? section_draft(field) : NULL;
    if (draft) {
        team_adopt(draft, team);
    } else {
        struct error error;
        cli_explain_missing(document, KIND_SPEED, name, &error);
        cli_fail(path, &error);
    }
    document_release(document);
    return draft;
}

/* The file that a row came from, or NULL if it came from a flag. */
static const char *origin(const struct request *request, int index)
{
    const struct section *section = request->document->sections.items[request->index];
    const struct row *row = index < 0 ? NULL : section->rows.items[index];
    const char *against = args_value(request->args, "against");
    if (row && row_field(request->flags, row->key))
        return NULL;
    return against && !(row && row_is(row, TEAM_MEMBER)) ? against : request->path;
}

/* An error has a line but no row, and the line may be in either file. */
static int row_at_fault(const struct section *section)
{
    struct problems problems = {0};
    team_analysis_free(team_analyse(section, NULL, NULL, &problems, NULL));
    int row = -1;
    for (size_t i = problems.count; i-- > 0;)
        if (problems.items[i].severity == SEVERITY_ERROR)
            row = problems.items[i].row;
    problems_free(&problems);
    return row;
}

/* As request_answer(), but with each problem laid at its own file. */
static enum status answer_for_two_files(const struct request *request)
{
    struct problems warnings = {0};
    struct error error;
    struct row *question = question_saved(NULL, request->questions.items[0]->key);
    struct effort effort = {.warnings = &warnings, .form = cli_form(request->args)};
    struct report *report = answer(request->document, request->index, question, effort, &error);
    row_release(question);
    ARRAY_EACH (warning, warnings)
        cli_warn(origin(request, warning->row), &(struct problems){warning, 1, 1});
    problems_free(&warnings);

    if (report)
        return cli_report(request->args, report);
    int row = row_at_fault(request->document->sections.items[request->index]);
    return cli_fail(origin(request, row), &error);
}

static enum status run(const struct args *args)
{
    struct request request;
    enum status status = request_read(args, &request);
    if (status == STATUS_DONE)
        status = answer_for_two_files(&request);
    request_free(&request);
    return status;
}

const struct command team_command = {
    .name = "team",
    .operands = "PASTE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Tune the speeds of a Showdown team against a metagame.",
    .example = "team team.txt --against moveset.txt --target 'Adamant Garchomp' --ours tailwind",
    .flags = (const struct setting[]){{.include = flags},
                                      {.include = input_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run,
    .kind = KIND_SPEED,
    .settings =
        (const struct setting[]){{.include = team_settings}, {.include = speed_rule_settings}, {0}},
    .locate = locate,
    .combine = combine,
};
