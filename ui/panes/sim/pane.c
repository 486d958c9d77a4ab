/* The Simulation pane: its keys, its captions and its place in the workbench. */
#include <inttypes.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "ui/panes/sim/pace.h"
#include "ui/panes/sim/subject.h"
#include "ui/widgets/prompt.h"

/* More would only thicken a line of braille dots. */
enum { LINE_POINTS = 120 };

static void *create(struct pane *pane)
{
    struct watch *watch = xmalloc(sizeof *watch);
    *watch = (struct watch){.pane = pane,
                            .kind = KIND_DECK,
                            .section = -1,
                            .wishes = {.seed = seed_fresh(), .runs = 1, .view.points = LINE_POINTS},
                            .pace = PACE_RISING,
                            .laboratory = laboratory_new(pane_thread_pool(pane))};
    return watch;
}

static void destroy(void *state)
{
    struct watch *watch = state;
    job_clear(&watch->slot);
    laboratory_free(watch->laboratory);
    watch_forget_stories(watch);
    subject_free(watch);
    free(watch);
}

static void update(void *state)
{
    subject_update(state);
    watch_update(state);
}

static void describe_goal(struct run_goal goal, struct strbuf *out)
{
    if (goal.trials)
        count_format(goal.trials, out);
    else
        strbuf_addf(out, "%.9g%%", goal.half_width * 100);
}

static void caption(void *state, struct strbuf *title, struct strbuf *foot)
{
    struct watch *watch = state;
    const struct stint *stint = watch_result(watch);
    if (!stint)
        return;
    strbuf_separate(title, " · ");
    strbuf_addf(title, "%s%s", stint->name, watch->pinned ? " (pinned)" : "");
    if (stint->done || watch->paused)
        strbuf_add(foot, stint->done ? "done" : "paused");
    else
        pace_describe(watch->pace, foot);
    if (watch->pace == PACE_FULL && stint->speed > 1e4)
        strbuf_addf(foot, " · %.3g million a second", stint->speed / 1e6);
    strbuf_add(foot, stint->goal.trials ? " · target " : " · target ±");
    describe_goal(stint->goal, foot);
    if (watch->wishes.runs > 1)
        strbuf_addf(foot, " · %d runs", watch->wishes.runs);
}

static bool is_done(const struct watch *watch)
{
    return watch_trials(watch) > 0 && watch_result(watch) && watch_result(watch)->done;
}

static void explain_done(struct watch *watch)
{
    pane_say(watch->pane, SEVERITY_NOTE,
             "Done. Press a to replay slowly, . to step, or t for a new target");
}

static void set_pace(struct watch *watch, int pace)
{
    watch->pace = pace;
    watch->paused = false;
    if (is_done(watch))
        explain_done(watch);
}

static void faster(void *state)
{
    struct watch *watch = state;
    set_pace(watch, pace_step(watch->pace, watch_trials(watch), 1));
}

static void slower(void *state)
{
    struct watch *watch = state;
    set_pace(watch, pace_step(watch->pace, watch_trials(watch), -1));
}

static void full_speed(void *state)
{
    set_pace(state, PACE_FULL);
}

static void rising_pace(void *state)
{
    if (is_done(state))
        watch_restart(state);
    set_pace(state, PACE_RISING);
}

static void toggle_pause(void *state)
{
    struct watch *watch = state;
    if (is_done(watch))
        explain_done(watch);
    else
        watch->paused = !watch->paused;
}

static void step(void *state)
{
    struct watch *watch = state;
    watch->paused = true;
    if (is_done(watch))
        watch_restart(watch);
    else
        watch->steps++;
}

static void restart(void *state)
{
    watch_restart(state);
}

static void new_seed(void *state)
{
    struct watch *watch = state;
    watch->wishes.seed = seed_fresh();
    watch_restart(watch);
}

static bool accept_seed(void *state, const char *text, struct error *error)
{
    struct watch *watch = state;
    int64_t seed = (int64_t)seed_fresh();
    if (*text && !parse_integer(text, 0, SEED_MOST, &seed, error))
        return false;
    watch->wishes.seed = (uint64_t)seed;
    watch_restart(watch);
    return true;
}

static void ask_seed(void *state)
{
    struct watch *watch = state;
    char *seed = xformat("%" PRIu64, watch->wishes.seed);
    struct prompt_spec spec = {.label = "Seed",
                               .text = seed,
                               .accept = accept_seed,
                               .hint = "a whole number; the same seed deals the same cards"};
    prompt_open(watch->pane->dialogs, &spec, watch);
    free(seed);
}

static bool accept_target(void *state, const char *text, struct error *error)
{
    struct watch *watch = state;
    struct run_goal goal = {0};
    double number = 0;
    text += text_starts_with(text, "±") ? strlen("±") : 0;
    if (*text && !parse_integer(text, 2, RUN_MOST_TRIALS, &goal.trials, NULL)) {
        goal.trials = 0;
        if (!run_parse_precision(text, &number, error))
            return false;
    }
    goal.half_width = number;
    watch->wishes.goal = goal;
    if (goal.trials && goal.trials < watch_trials(watch))
        watch_restart(watch);
    return true;
}

static void ask_target(void *state)
{
    struct watch *watch = state;
    struct strbuf goal = {0};
    if (watch_result(watch))
        describe_goal(watch_result(watch)->goal, &goal);
    struct prompt_spec spec = {
        .label = "Stop at",
        .text = strbuf_text(&goal),
        .accept = accept_target,
        .hint = "a precision such as 0.01%, or trials such as 1e9; empty for the usual"};
    prompt_open(watch->pane->dialogs, &spec, watch);
    strbuf_free(&goal);
}

static void cycle_runs(void *state)
{
    int *runs = &((struct watch *)state)->wishes.runs;
    *runs = *runs == 1 ? 5 : *runs == 5 ? STUDY_MOST_RUNS : 1;
}

static void choose(void *state)
{
    subject_open_menu(state);
}

static void toggle_pin(void *state)
{
    struct watch *watch = state;
    watch->pinned = !watch->pinned;
    pane_say(watch->pane, SEVERITY_NOTE,
             watch->pinned ? "Staying on this, wherever the cursor goes"
                           : "Following the cursor in the Deck or Loot pane");
}

static struct row *remember(void *state, struct row *row)
{
    const struct watch *watch = state;
    row = row_with(row, "of", watch->kind);
    for (size_t i = 0; watch->subject && i < watch->subject->field_count; i++)
        row = row_with(row, watch->subject->fields[i].name, watch->subject->fields[i].value);
    row = row_with(row, "pinned", watch->pinned ? "" : NULL);
    return row_with(row, "linear", watch->wishes.view.linear ? "" : NULL);
}

static void recall(void *state, const struct row *row)
{
    static const char *const names[] = {"question", "ask", "item", "stage"};
    struct watch *watch = state;
    struct row *subject =
        row_new(text_equal(row_field(row, "of"), KIND_TABLE) ? KIND_TABLE : KIND_DECK, "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        subject = row_with(subject, names[i], row_field(row, names[i]));
    subject_choose(watch, subject);
    watch->pinned = row_field(row, "pinned") != NULL;
    watch->wishes.view.linear = row_field(row, "linear") != NULL;
    watch->wishes.view.zoom = 0;
}

static const struct action actions[] = {
    {"faster", {'+', '='}, "pace", "make the trials come faster", faster},
    {"slower", {'-'}, "pace", "make them come more slowly, down to one a second", slower},
    {"pause", {' ', 'p'}, "pause", "pause, or go on", toggle_pause},
    {"choose-subject", {K_ENTER}, "choose", "choose the question or item to simulate", choose},
    {"restart", {'r'}, "restart", "start again with the same seed", restart},
    {"one-trial", {'.'}, "step", "pause, and make one more trial", step},
    {"full-speed", {'F', '>'}, "full speed", "use every processor until the target", full_speed},
    {"overlay-runs", {'o'}, "overlay", "show 1, 5 or 20 independent runs", cycle_runs},
    {"set-seed", {'s'}, "seed", "type a seed, and start again", ask_seed},
    {"set-precision",
     {'t'},
     "target",
     "set the precision or the trials at which to stop",
     ask_target},
    {"new-seed", {'R'}, NULL, "start again with a new seed", new_seed},
    {"rising-pace", {'a'}, NULL, "start slowly and keep speeding up", rising_pace},
    {"pin-subject",
     {'P'},
     NULL,
     "stop following the cursor of the other panes, or follow it again",
     toggle_pin},
    {0},
};

const struct pane_type sim_pane = {
    .name = "Simulation",
    .views = (const struct view *const[]){&sim_graph_view, &sim_hands_view, &sim_items_view,
                                          &sim_details_view, NULL},
    .actions = actions,
    .create = create,
    .destroy = destroy,
    .update = update,
    .caption = caption,
    .remember = remember,
    .recall = recall,
};
