#include "src/speed.h"

#include "core/base/parse.h"
#include "core/speed/report/reports.h"
#include "core/speed/rows/edit.h"
#include "core/speed/rows/population_rows.h"

/* CSV takes several hundred bytes of memory for each option that is played. */
enum { MOST_PRINTED_OPTIONS = 1000000 };

enum view { VIEW_EQUILIBRIUM, VIEW_SWEEP, VIEW_POPULAR, VIEW_LADDER, VIEWS };

/* Each but the first is also a flag. */
static const char *const view_names[VIEWS] = {"equilibrium", "sweep", "popular", "ladder"};

static const struct setting population_flags[] = {
    {.key = "shape",
     .argument = "uniform|step|reverse-step|pulse",
     .help = "a made-up population, in place of FILE"},
    {.key = SPEED_FULLY_EVOLVED,
     .type = SETTING_SWITCH,
     .help = "all fully evolved Pokémon, in place of FILE"},
    {.key = "bar",
     .argument = "BASE=HEIGHT",
     .help = "replace the share of one base speed; may be repeated"},
    {0},
};

/* Each is also a field of the `population` row. */
static const struct setting shape_flags[] = {
    {.key = "bases", .argument = "A-B", .help = "the shape's base speeds (default 1-30)"},
    {.key = "at",
     .argument = "BASE",
     .help = "where the step or the pulse is (default: the middle)"},
    {.key = "height",
     .argument = "H",
     .help = "the height of the step or the pulse (default 3, or 6)"},
    {.key = "floor", .argument = "H", .help = "the height elsewhere (default 1)"},
    {0},
};

static const struct setting view_flags[] = {
    {.key = "sweep",
     .argument = "FROM:TO:COUNT",
     .help = "solve at many values of ε; \"auto\" suits the population"},
    {.key = "popular",
     .argument = "SPECIES[=SHARE]",
     .help = "what changes if a species or base speed takes 10% of the field"},
    {.key = "ladder",
     .type = SETTING_SWITCH,
     .help = "the file's real spreads beside the equilibrium"},
    {.key = "bars", .type = SETTING_SWITCH, .help = "plot stacked bars in place of the heatmap"},
    {.key = "scarf",
     .type = SETTING_SWITCH,
     .help = "plot the Choice Scarf holders; give the --popular species a Scarf"},
    {0},
};

static enum status choose_view(const struct args *args, enum view *view)
{
    *view = VIEW_EQUILIBRIUM;
    for (enum view each = VIEW_SWEEP; each < VIEWS; each++) {
        if (args_has(args, view_names[each]) && *view != VIEW_EQUILIBRIUM)
            return cli_usage(args, "choose one of --sweep, --popular and --ladder");
        if (args_has(args, view_names[each]))
            *view = each;
    }
    if ((args_file(args) != NULL) + args_has(args, "shape") + args_has(args, SPEED_FULLY_EVOLVED) !=
        1)
        return cli_usage(args, "expected one of FILE, --shape and --fully-evolved");
    if (*view == VIEW_SWEEP && args_has(args, "epsilon"))
        return cli_usage(args, "--sweep takes the place of --epsilon");
    if (args_has(args, "bars") && (*view == VIEW_SWEEP || *view == VIEW_POPULAR))
        return cli_usage(args, "--%s has no stacked bars", view_names[*view]);
    if (!args_file(args) && (args_has(args, "name") || args_has(args, "encoding")))
        return cli_usage(args, "--name and --encoding need a FILE");
    return STATUS_DONE;
}

static struct section *start_section(const struct args *args, enum status *status)
{
    if (args_file(args))
        return speed_open(args, args_file(args), status);
    const char *shape = args_value(args, "shape");
    struct error error;
    int kind;
    if (shape && !parse_choice(shape, speed_shape_names, SHAPE_KINDS, &kind, &error)) {
        error_wrap(&error, 0, "--shape");
        *status = cli_fail(NULL, &error);
        return NULL;
    }
    struct section *draft = section_new(KIND_SPEED, shape ? shape : "All fully evolved Pokémon");
    speed_edit_population(draft, shape ? shape : SPEED_FULLY_EVOLVED);
    speed_apply_rule_flags(args, draft);
    return draft;
}

/* Cuts "LEFT=RIGHT" in two. Returns LEFT, which the caller frees; *right is NULL without a "=". */
static char *split_pair(const char *pair, const char **right)
{
    const char *equals = strrchr(pair, '=');
    *right = equals ? equals + 1 : NULL;
    return xstrndup(pair, equals ? (size_t)(equals - pair) : strlen(pair));
}

static enum status apply_population_flags(const struct args *args, struct section *draft)
{
    int shape = speed_section_shape(draft);
    if (shape == SHAPE_UNIFORM && (args_has(args, "at") || args_has(args, "height")))
        return cli_usage(args, "--at and --height need a step or a pulse");
    for (const struct setting *flag = shape_flags; flag->key; flag++) {
        if (args_has(args, flag->key) && shape < 0)
            return cli_usage(args, "--%s needs a shape", flag->key);
        if (args_has(args, flag->key))
            speed_edit_shape(draft, flag->key, args_value(args, flag->key));
    }
    ARRAY_EACH (given, args->flags) {
        if (strcmp(given->name, "bar") == 0) {
            const char *height;
            char *base = split_pair(given->value, &height);
            section_append(draft, row_with(row_new("bar", base), "height", height));
            free(base);
        }
    }
    return STATUS_DONE;
}

static void apply_view_flags(const struct args *args, struct section *draft)
{
    const char *sweep = args_value(args, "sweep"), *popular = args_value(args, "popular");
    if (sweep && strcmp(sweep, "auto") != 0)
        speed_set_from_flag(draft, "sweep", sweep);
    if (popular) {
        const char *share;
        char *name = split_pair(popular, &share);
        speed_set_from_flag(draft, "popular", name);
        speed_edit_field(draft, "popular", "share", share);
        speed_edit_field(draft, "popular", "scarf", args_has(args, "scarf") ? "" : NULL);
        free(name);
    }
}

static struct report *equilibrium_report(const struct speed_scenario *scenario,
                                         struct speed_wishes wishes, struct error *error)
{
    struct speed_equilibrium equilibrium;
    if (!speed_solve(&scenario->game, scenario->epsilon, scenario->method, NULL, &equilibrium,
                     error))
        return NULL;
    struct report *report = speed_equilibrium_report(scenario, &equilibrium, wishes);
    speed_equilibrium_free(&equilibrium);
    return report;
}

static bool fits_in_print(const struct speed_game *game, const struct speed_sweep *sweep,
                          struct error *error)
{
    size_t played = 0;
    for (size_t step = 0; step < sweep->count; step++)
        for (size_t i = 0; i < game->options.count; i++)
            played += sweep->steps[step].p[i] >= SPEED_NEGLIGIBLE;
    return played <= MOST_PRINTED_OPTIONS ||
           FAIL(error, "this sweep has %zu rows of data, and at most %d can be printed", played,
                MOST_PRINTED_OPTIONS);
}

static struct report *sweep_report(const struct speed_scenario *scenario,
                                   struct speed_wishes wishes, struct error *error)
{
    struct thread_pool *pool = thread_pool_new(processor_count());
    struct speed_sweep sweep;
    bool ok = speed_sweep_plan(scenario, &sweep, error) &&
              speed_sweep_solve(scenario, &sweep, sweep.count, pool, NULL, error) &&
              (!(wishes.json || wishes.csv) || fits_in_print(&scenario->game, &sweep, error));
    struct report *report = ok ? speed_sweep_report(scenario, &sweep, pool, wishes) : NULL;
    speed_sweep_free(&sweep);
    thread_pool_free(pool);
    return report;
}

static struct report *popular_report(const struct speed_scenario *scenario,
                                     struct speed_wishes wishes, struct error *error)
{
    struct speed_shift shift;
    bool ok = speed_shift_solve(scenario, NULL, &shift, error);
    struct report *report = ok ? speed_shift_report(scenario, &shift, wishes) : NULL;
    speed_shift_free(&shift);
    return report;
}

static struct report *ladder_report(const struct speed_scenario *scenario,
                                    struct speed_wishes wishes, struct error *error)
{
    struct speed_ladder ladder;
    struct speed_equilibrium equilibrium = {0};
    bool ok = (speed_ladder_build(&scenario->population, &scenario->game, &ladder) ||
               FAIL(error, "%s", speed_no_ladder_reason(scenario))) &&
              speed_solve(&scenario->game, scenario->epsilon, scenario->method, NULL, &equilibrium,
                          error);
    struct report *report =
        ok ? speed_ladder_report(scenario, &ladder, &equilibrium, wishes) : NULL;
    speed_equilibrium_free(&equilibrium);
    speed_ladder_free(&ladder);
    return report;
}

static enum status answer(const struct args *args, enum view view, const struct section *section)
{
    static struct report *(*const reports[VIEWS])(const struct speed_scenario *,
                                                  struct speed_wishes, struct error *) = {
        equilibrium_report, sweep_report, popular_report, ladder_report};
    struct speed_wishes wishes = {args_has(args, "json"), args_has(args, "csv"),
                                  args_has(args, "bars"), args_has(args, "scarf")};
    struct speed_scenario scenario;
    enum status status = speed_read(args, args_file(args), section, &scenario);
    if (status == STATUS_DONE) {
        struct error error;
        struct report *report = reports[view](&scenario, wishes, &error);
        status = report ? cli_report(args, report) : cli_fail(NULL, &error);
    }
    speed_scenario_free(&scenario);
    return status;
}

static enum status run(const struct args *args)
{
    enum view view;
    enum status status = choose_view(args, &view);
    struct section *draft = status == STATUS_DONE ? start_section(args, &status) : NULL;
    if (!draft)
        return status;
    apply_view_flags(args, draft);
    status = apply_population_flags(args, draft);
    if (status == STATUS_DONE)
        status = answer(args, view, draft);
    section_release(draft);
    return status;
}

const struct command speed_command = {
    .name = "speed",
    .operands = "(FILE | --shape SHAPE | --fully-evolved)",
    .most_operands = 1,
    .summary = "Find how much Speed is worth buying when everyone else is choosing too.",
    .example = "speed --shape pulse --epsilon 0.036",
    .flags = (const struct setting[]){{.include = population_flags},
                                      {.include = shape_flags},
                                      {.include = speed_rule_flags},
                                      {.include = view_flags},
                                      {.include = input_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run,
};
