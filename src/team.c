/* oddsmith team: a team's speeds against a field. */
#include "core/speed/report/team.h"

#include "core/base/text.h"
#include "src/speed.h"

static const struct setting flags[] = {
    {.key = "against",
     .argument = "FILE",
     .help = "the usage file or workspace that holds the field (default: the team's own)"},
    {.key = "scenario",
     .argument = "NAME",
     .help = "the scenario to use from that file (default: the first)"},
    {.key = "columns",
     .argument = "ROLE=COLUMN,...",
     .help = "which columns of a CSV hold what, such as name=Mon,weight=Picks"},
    {.key = "target",
     .argument = "TARGET",
     .help = "whom to beat or stay under: 'Garchomp', 'Adamant Garchomp 20 scarf', 'my Torkoal' or "
             "169"},
    {.key = "ours",
     .argument = "WORDS",
     .help = "on our side: tailwind, scarf, paralysis, ability, booster, iron-ball, a stage such "
             "as +1"},
    {.key = "theirs", .argument = "WORDS", .help = "the same for their side"},
    {.key = "trick-room", .type = SETTING_SWITCH, .help = "the slower moves first"},
    {.key = "epsilon",
     .argument = "E",
     .help = "the share of the field that a point must overtake to be worthwhile"},
    {.key = "rules",
     .argument = "champions|standard",
     .help = "the field's rules (default: the file's, else the team's)"},
    {.key = "level", .argument = "N", .help = "the field's level, under standard rules"},
    {.key = "nature-cost",
     .argument = "N",
     .help = "the points that a + nature counts as (default: 15)"},
    {0},
};

/* Each of these flags stands in for a row. */
static const struct {
    const char *flag, *key;
} settings[] = {
    {"target", TEAM_TARGET}, {"ours", TEAM_OURS},
    {"theirs", TEAM_THEIRS}, {"trick-room", TEAM_TRICK_ROOM},
    {"epsilon", "epsilon"},  {"rules", "rules"},
    {"level", "level"},      {"nature-cost", "nature-cost"},
};

static void apply_flags(const struct args *args, struct section *draft)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *value = args_value(args, settings[i].flag);
        if (value)
            speed_set_from_flag(draft, settings[i].key,
                                text_equal(settings[i].key, TEAM_TRICK_ROOM) ? "yes" : value);
    }
}

/* A draft of the scenario in --against, with the team in it; or NULL, after printing why not. */
static struct section *open_field(const struct args *args, const struct section *team)
{
    const char *path = args_value(args, "against"), *name = args_value(args, "scenario");
    struct document *document = cli_open(args, path, KIND_SPEED);
    if (!document)
        return NULL;
    const struct section *field = document_section(document, KIND_SPEED, name);
    struct section *draft = field ? section_draft(field) : NULL;
    document_release(document);
    if (draft) {
        team_adopt(draft, team);
        return draft;
    }
    struct error error;
    if (name)
        error_set(&error, 0, "no speed scenario is named \"%s\"", name);
    else
        error_set(&error, 1, "this holds no usage and no speed scenario");
    cli_fail(path, &error);
    return NULL;
}

/* The file that a row came from, or NULL if it came from a flag. */
static const char *origin(const struct args *args, const struct section *section, int index)
{
    const struct row *row = index < 0 ? NULL : section->rows.items[index];
    for (size_t i = 0; row && i < COUNT_OF(settings); i++)
        if (row_is(row, settings[i].key) && args_has(args, settings[i].flag))
            return NULL;
    bool ours = !args_has(args, "against") || (row && row_is(row, TEAM_MEMBER));
    return ours ? args_file(args) : args_value(args, "against");
}

static enum status answer(const struct args *args, const struct section *section)
{
    struct problems problems = {0};
    struct error error;
    struct team_analysis *analysis = team_analyse(section, NULL, NULL, &problems, &error);
    int blamed = -1;
    ARRAY_EACH (problem, problems) {
        if (problem->severity != SEVERITY_ERROR)
            cli_warn(origin(args, section, problem->row), &(struct problems){problem, 1, 1});
        else if (blamed < 0)
            blamed = problem->row;
    }
    enum status status = analysis ? speed_check_rule_flags(args, analysis->scenario->rules.kind)
                                  : cli_fail(origin(args, section, blamed), &error);
    if (status == STATUS_DONE)
        status = cli_report(args, team_report(analysis));
    team_analysis_free(analysis);
    problems_free(&problems);
    return status;
}

/* Without --name, the first scenario that has a team; or NULL, after printing why there is none. */
static const struct section *find_team(const struct args *args, const struct document *document,
                                       size_t index)
{
    for (; index < document->sections.count; index++) {
        const struct section *section = document->sections.items[index];
        if (section_is(section, KIND_SPEED) && section_row(section, TEAM_MEMBER))
            return section;
        if (args_has(args, "name"))
            break;
    }
    struct error error;
    error_set(&error, 1, "this holds no team; expected a Showdown paste");
    cli_fail(args_file(args), &error);
    return NULL;
}

static enum status run(const struct args *args)
{
    if (args_has(args, "scenario") && !args_has(args, "against"))
        return cli_usage(args, "--scenario needs --against");
    size_t index;
    struct document *document = cli_open_section(args, args_file(args), KIND_SPEED, &index);
    const struct section *team = document ? find_team(args, document, index) : NULL;
    struct section *draft = NULL;
    if (team)
        draft = args_has(args, "against") ? open_field(args, team) : section_draft(team);
    enum status status = STATUS_BAD_INPUT;
    if (draft) {
        apply_flags(args, draft);
        status = answer(args, draft);
    }
    section_release(draft);
    document_release(document);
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
};
