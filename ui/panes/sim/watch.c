#include "ui/panes/sim/watch.h"

#include <inttypes.h>
#include <math.h>

#include "core/base/clock.h"
#include "core/base/text.h"
#include "ui/panes/sim/pace.h"

enum { MOST_STORIES = 100 };

static const double picture_seconds = 0.05;
/* When the trials come too fast to read, one is shown this often. */
static const double story_seconds = 0.6, readable_rate = 20;

const struct stint *watch_result(const struct watch *watch)
{
    const struct stint *stint = watch->slot.done;
    return watch->section >= 0 && stint && stint->chart ? stint : NULL;
}

const struct stint *watch_result_or_explain(const struct watch *watch, struct canvas canvas)
{
    const struct stint *stint = watch->slot.done;
    canvas = canvas_inset(canvas, 1, 1);
    if (watch->section < 0) {
        canvas_paragraph(&canvas, STYLE_DIM,
                         "Nothing to simulate yet. Make a loot table (1) or a deck (2), and this "
                         "pane rolls it or deals it.");
    } else if (stint && !stint->chart) {
        char *text = xformat("This cannot be simulated: %s.", stint->error.message);
        canvas_paragraph(&canvas, STYLE_WARNING, text);
        canvas_paragraph(&canvas, STYLE_DIM, "Enter chooses another question or item.");
        free(text);
    } else if (!stint) {
        canvas_paragraph(&canvas, STYLE_DIM, "Shuffling…");
    }
    return watch_result(watch);
}

/* The last stint, if it belongs to the present run. */
static const struct stint *present_stint(const struct watch *watch)
{
    const struct stint *stint = watch->slot.done;
    return stint && stint->wishes.run == watch->wishes.run ? stint : NULL;
}

int64_t watch_trials(const struct watch *watch)
{
    return present_stint(watch) ? present_stint(watch)->tally.trials : 0;
}

void watch_forget_stories(struct watch *watch)
{
    ARRAY_EACH (told, watch->told)
        story_free(&told->story);
    ARRAY_FREE(watch->told);
    watch->hands_skipped = 0;
}

void watch_restart(struct watch *watch)
{
    watch->wishes.run++;
    watch->steps = 0;
}

static void arrived(void *owner, struct stint *stint)
{
    struct watch *watch = owner;
    if (stint->wishes.run != watch->told_run)
        watch_forget_stories(watch);
    watch->told_run = stint->wishes.run;
    if (!stint->story_trial)
        return;
    if (watch->told.count == MOST_STORIES) {
        story_free(&watch->told.items[0].story);
        ARRAY_REMOVE(watch->told, 0);
    }
    ARRAY_PUSH(watch->told, (struct told_trial){stint->story_trial, stint->story});
    stint->story = (struct story){0};
    watch->hands_skipped += watch->hands_skipped > 0;
}

static bool shows_items(const struct watch *watch)
{
    return watch->pane->type->views[watch->pane->view] == &sim_items_view;
}

static void start_stint(struct watch *watch, int64_t trials, double now)
{
    bool readable = watch->paused || pace_rate(watch->pace, watch_trials(watch)) <= readable_rate;
    struct stint *stint = xmalloc(sizeof *stint);
    *stint = (struct stint){.laboratory = watch->laboratory,
                            .wishes = watch->wishes,
                            .document = document_retain(watch->document),
                            .section = (size_t)watch->section,
                            .subject = watch->subject ? row_retain(watch->subject) : NULL,
                            .more_trials = trials,
                            .wants_story = readable || !present_stint(watch) ||
                                           now - watch->story_start >= story_seconds,
                            .wants_items = shows_items(watch),
                            .owner = watch,
                            .arrived = arrived};
    watch->stint_start = now;
    if (stint->wants_story)
        watch->story_start = now;
    pane_start_job(watch->pane, &watch->slot, &stint_job, stint);
}

/* The trials that the pace has come to owe. If it is none yet, asks to be woken for the next. */
static int64_t collect_due_trials(struct watch *watch, double now)
{
    double rate = pace_rate(watch->pace, watch_trials(watch));
    if (isinf(rate))
        return RUN_MOST_TRIALS;
    /* Time that was spent paused, hidden or behind is not made up for. */
    watch->paid_until = fmax(watch->paid_until, now - fmax(1 / rate, 2 * picture_seconds));
    double due = fmax(watch->paid_until + 1 / rate, watch->stint_start + picture_seconds);
    if (now < due - 1e-6) {
        pane_wake_at(watch->pane, due);
        return 0;
    }
    double trials = fmax(floor((now - watch->paid_until) * rate), 1);
    watch->paid_until += trials / rate;
    return (int64_t)trials;
}

static bool wishes_changed(struct watch *watch)
{
    const struct sim_wishes *wishes = &watch->wishes;
    watch->wishes.style = pane_chance_style(watch->pane);
    return job_inputs_changed(&watch->slot, "%u %" PRId64 " %a %d %d %d %d %d", wishes->run,
                              wishes->goal.trials, wishes->goal.half_width, wishes->runs,
                              wishes->view.linear, wishes->view.zoom, wishes->style,
                              shows_items(watch));
}

void watch_update(struct watch *watch)
{
    /* A run that is paced is there to be watched. */
    if (watch->section < 0 || (!watch->pane->visible && watch->pace != PACE_FULL)) {
        if (watch->section < 0)
            job_stop(&watch->slot);
        return;
    }
    double now = clock_now();
    const struct stint *last = present_stint(watch);
    if (wishes_changed(watch)) {
        if (!last)
            watch->paid_until = now;
        start_stint(watch, last ? 0 : 1, now);
        return;
    }
    if (job_busy(&watch->slot) || !last || !last->chart)
        return;
    int64_t trials = watch->steps > 0;
    watch->steps -= trials;
    if (!watch->paused && !last->done)
        trials += collect_due_trials(watch, now);
    if (trials > 0 || last->behind)
        start_stint(watch, trials, now);
}
