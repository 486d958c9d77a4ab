#include <signal.h>

#include "core/base/text.h"
#include "core/deck/rows/effect_rows.h"
#include "core/experiment/summary.h"
#include "src/deck.h"
#include "src/loot.h"
#include "src/progress.h"

enum { USUAL_TRIALS = 1000000, MOST_THREADS = 1024 };

static const struct setting run_flags[] = {
    {.key = "trials", .argument = "N", .help = "stop after this many trials (default: 1e6)"},
    {.key = "until",
     .argument = "P",
     .help = "stop once the 95% interval reaches this far each way, such as 0.1%"},
    {.key = "seed", .argument = "N", .help = "repeat a run (default: a new seed)"},
    {.key = "threads",
     .argument = "N",
     .help = "how many to use (default: all processors); the hits are the same"},
    {.key = "kernel",
     .argument = "scalar|portable|avx2|avx512",
     .help = "the code to deal with (default: the widest)"},
    {.key = "runs", .argument = "N", .help = "compare this many independent runs"},
    {.key = "linear", .type = SETTING_SWITCH, .help = "plot the trials on a linear axis"},
    {0},
};

static const struct setting effect_flags[] = {
    {.key = "effect",
     .argument = "'NAME: EFFECT'",
     .help = "what a card does, such as 'Pot: draw 2'; may be repeated"},
    {.key = "no-effects",
     .type = SETTING_SWITCH,
     .help = "leave out the effects that the file has"},
    {0},
};

static const struct setting item_flags[] = {
    {.key = "item", .argument = "NAME", .help = "the item whose drop is a hit"},
    {.key = "stages", .argument = "A-B", .help = "make each trial a run through these stages"},
    {.key = "per-stage",
     .argument = "N",
     .help = "the openings on each stage of the run (default: 1)"},
    {.key = "target", .argument = "NAME=CHANCE", .help = "not simulated; ask oddsmith loot"},
    {.key = "collect", .type = SETTING_SWITCH, .help = "not simulated; ask oddsmith loot"},
    {0},
};

struct options {
    struct run_settings settings;
    int runs;
    int style;
};

static struct cancel interruption;

static void interrupt(int signal_number)
{
    (void)signal_number;
    cancel_request(&interruption);
}

static bool read_kernel(const char *name, const struct kernel **kernel, struct error *error)
{
    const struct kernel *usable[KERNEL_MOST];
    const char *names[KERNEL_MOST];
    size_t count = kernels_usable(usable);
    for (size_t i = 0; i < count; i++)
        names[i] = usable[i]->name;
    int index;
    if (!parse_choice(name, names, count, &index, error))
        return FAIL_WITHIN(error, 0, "--kernel, on this processor");
    *kernel = usable[index];
    return true;
}

static bool read_options(const struct args *args, struct options *options, struct error *error)
{
    const char *until = args_value(args, "until"), *kernel = args_value(args, "kernel");
    const char *show = args_value(args, "show");
    struct run_settings *settings = &options->settings;
    int64_t seed = (int64_t)seed_fresh();
    *options = (struct options){
        {.goal.trials = until ? 0 : USUAL_TRIALS, .threads = processor_count()}, .runs = 1};
    if (until && !run_parse_precision(until, &settings->goal.half_width, error))
        return FAIL_WITHIN(error, 0, "--until");
    bool ok =
        args_integer(args, "trials", 1, RUN_MOST_TRIALS, &settings->goal.trials, error) &&
        args_integer(args, "seed", 0, SEED_MOST, &seed, error) &&
        args_int(args, "threads", 1, MOST_THREADS, &settings->threads, error) &&
        args_int(args, "runs", 1, STUDY_MOST_RUNS, &options->runs, error) &&
        (!kernel || read_kernel(kernel, &settings->kernel, error)) &&
        (!show || parse_choice(show, chance_style_names, CHANCE_STYLES, &options->style, error) ||
         FAIL_WITHIN(error, 0, "--show"));
    settings->seed = (uint64_t)seed;
    return ok;
}

static enum status take_options(const struct args *args, struct options *options)
{
    struct error error;
    if (args_has(args, "trials") && args_has(args, "until"))
        return cli_usage(args, "choose one of --trials and --until");
    if (args_has(args, "linear") && !args_has(args, "plot"))
        return cli_usage(args, "--linear needs --plot");
    return read_options(args, options, &error) ? STATUS_DONE : cli_fail(NULL, &error);
}

static void show_progress(struct progress *progress, const struct run *run)
{
    struct strbuf text = {0};
    count_format(run->tally.trials, &text);
    strbuf_addf(&text, " trials  %.4f%% +/-%.4f", 100 * tally_rate(run->tally),
                100 * tally_half_width(run->tally));
    progress_draw(progress, run_progress(run), strbuf_text(&text));
    strbuf_free(&text);
}

/* Runs until the goal or Ctrl-C, and prints the report. Frees the experiment. */
static enum status conduct(const struct args *args, struct options options,
                           struct experiment *experiment)
{
    options.settings.pool = thread_pool_new(options.settings.threads - 1);
    struct study study = study_new(experiment, &options.settings);
    study_set_runs(&study, (size_t)options.runs);
    /* The handler stays, as a wrapper such as timeout(1) may pass the signal on twice. */
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    struct progress progress = progress_start();
    while (study_advance(&study, RUN_MOST_TRIALS, &interruption))
        if (progress_is_due(&progress))
            show_progress(&progress, study_run(&study));
    progress_end(&progress);

    struct error error;
    struct convergence_view view = {.linear = args_has(args, "linear")};
    enum status status = study_succeeded(&study, &error)
                             ? cli_report(args, sim_report(&study, (enum chance_style)options.style,
                                                           view, args_has(args, "json")))
                             : cli_fail(NULL, &error);
    study_free(&study);
    thread_pool_free(options.settings.pool);
    experiment_free(experiment);
    return status;
}

static bool add_effects(const struct args *args, const struct deck *deck, struct section *draft,
                        struct error *error)
{
    if (args_has(args, "no-effects"))
        section_remove_all(draft, EFFECT_KEY);
    ARRAY_EACH (flag, args->flags)
        if (text_equal(flag->name, "effect") &&
            !effect_rows_set_both(draft, deck, flag->value, error))
            return FAIL_WITHIN(error, 0, "--effect \"%s\"", flag->value);
    return true;
}

static enum status simulate_deck(const struct args *args, struct options options,
                                 const struct deck_request *request)
{
    const struct saved_question *named = request->named;
    const struct deck_question *question = &request->question;
    bool timed = question->timing.moment != AT_OPENING_HAND || question->timing.extra;
    if (!question->ask && !named && (timed || !request->saved.questions.count))
        return cli_usage(args, "expected --query or --question");
    if (!question->ask && !named)
        question = &(named = request->saved.questions.items)->question;

    struct error error;
    struct section *draft = section_draft(request->saved.section);
    struct experiment *experiment =
        add_effects(args, &request->saved.deck, draft, &error)
            ? experiment_of_deck(draft, question, named ? named->name : NULL, NULL, &error)
            : NULL;
    section_release(draft);
    return experiment ? conduct(args, options, experiment) : deck_request_fail(request, &error);
}

static enum status run_deck(const struct args *args)
{
    struct options options = {0};
    struct deck_request request = {0};
    enum status status = take_options(args, &options);
    if (status == STATUS_DONE)
        status = deck_request_read(args, &request);
    if (status == STATUS_DONE)
        status = simulate_deck(args, options, &request);
    deck_request_free(&request);
    return status;
}

static enum status check_loot_usage(const struct args *args)
{
    if (args_has(args, "target") || args_has(args, "collect"))
        return cli_usage(args,
                         "--%s asks for no chance, so it has no hits to count; ask oddsmith loot",
                         args_has(args, "target") ? "target" : "collect");
    if (!args_has(args, "item"))
        return cli_usage(args, "expected --item NAME");
    if (args_has(args, "per-stage") && !args_has(args, "stages"))
        return cli_usage(args, "--per-stage needs --stages");
    if (args_has(args, "stages") && args_has(args, "stage"))
        return cli_usage(args, "--stages does not go with --stage");
    return STATUS_DONE;
}

static enum status simulate_loot(const struct args *args, struct options options,
                                 struct loot_input *input)
{
    struct error error;
    struct openings openings = opening_on(input->stage);
    const char *stages = args_value(args, "stages");
    bool ok = (!stages || loot_parse_run(input->model, stages, &openings.stages, &error) ||
               FAIL_WITHIN(&error, 0, "--stages")) &&
              args_integer(args, "per-stage", 1, LOOT_LAST_STAGE, &openings.per_stage, &error);
    if (!ok)
        return cli_fail(NULL, &error);
    struct experiment *experiment =
        experiment_of_loot(input->model, openings, args_value(args, "item"), NULL, &error);
    input->model = NULL;
    return experiment ? conduct(args, options, experiment) : cli_fail(input->path, &error);
}

static enum status run_loot(const struct args *args)
{
    struct options options = {0};
    struct loot_input input = {0};
    enum status status = check_loot_usage(args);
    if (status == STATUS_DONE)
        status = take_options(args, &options);
    if (status == STATUS_DONE)
        status = loot_input_open(args, &input);
    if (status == STATUS_DONE)
        status = simulate_loot(args, options, &input);
    loot_input_free(&input);
    return status;
}

const struct command sim_deck_command = {
    .name = "sim deck",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Deal real hands, playing card effects, and compare with the exact odds.",
    .example = "sim deck --game yugioh --size 40 --card Want=3 --card Pot=3 --draws 0 --query Want "
               "--effect 'Pot: draw 2'",
    .flags = (const struct setting[]){{.include = deck_flags},
                                      {.include = effect_flags},
                                      {.include = run_flags},
                                      {.include = input_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run_deck,
};

const struct command sim_loot_command = {
    .name = "sim loot",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Open a loot table many times, and compare with the exact odds.",
    .example = "sim loot --weights Gold=1,Silver=2,Copper=7 --item Gold --until 0.01%",
    .flags = (const struct setting[]){{.include = item_flags},
                                      {.include = loot_flags},
                                      {.include = run_flags},
                                      {.include = input_flags},
                                      {.include = sheet_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run_loot,
};
