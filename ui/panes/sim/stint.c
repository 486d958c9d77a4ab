#include "ui/panes/sim/stint.h"

#include "core/base/clock.h"
#include "core/experiment/subject.h"
#include "core/experiment/summary.h"
#include "core/experiment/tables.h"
#include "core/experiment/words.h"

/* At full speed, this is the time between two pictures. */
static const double stint_seconds = 0.06;

struct laboratory {
    struct thread_pool *pool;
    struct experiment *experiment; /* or NULL */
    struct study study;            /* with no runs if there is none */
    struct sim_wishes wishes;      /* that the two were made for */
};

struct laboratory *laboratory_new(struct thread_pool *pool)
{
    struct laboratory *laboratory = xcalloc(1, sizeof *laboratory);
    laboratory->pool = pool;
    return laboratory;
}

void laboratory_free(struct laboratory *laboratory)
{
    study_free(&laboratory->study);
    experiment_free(laboratory->experiment);
    free(laboratory);
}

static bool follow_wishes(struct stint *stint, const struct cancel *cancel)
{
    struct laboratory *lab = stint->laboratory;
    const struct sim_wishes *wishes = &stint->wishes;
    bool renew = !lab->experiment || wishes->experiment != lab->wishes.experiment;
    if (renew || wishes->run != lab->wishes.run)
        study_free(&lab->study);
    if (renew) {
        experiment_free(lab->experiment);
        lab->experiment = experiment_of_subject(stint->document, stint->section, stint->subject,
                                                cancel, &stint->error);
    }
    if (!lab->experiment)
        return false;
    bool usual = !wishes->goal.trials && wishes->goal.half_width == 0;
    stint->goal = usual ? study_usual_goal(lab->experiment) : wishes->goal;
    if (lab->study.runs.count == 0)
        lab->study = study_new(
            lab->experiment, &(struct run_settings){.seed = wishes->seed, stint->goal, lab->pool});
    else if (wishes->goal.trials != lab->wishes.goal.trials ||
             wishes->goal.half_width != lab->wishes.goal.half_width)
        run_set_goal(study_run(&lab->study), stint->goal);
    study_set_runs(&lab->study, (size_t)wishes->runs);
    lab->wishes = *wishes;
    return true;
}

/* The story is of the first trial of the latest batch, since only a batch's place is known. */
static void simulate(struct stint *stint, const struct cancel *cancel)
{
    struct study *study = &stint->laboratory->study;
    const struct run *run = study_run(study);
    struct telling telling = {run->settings.seed, run->place, cancel};
    int64_t goal = run->tally.trials + stint->more_trials, latest = 0;
    double end = clock_now() + stint_seconds;
    while (!stint->behind) {
        struct run_place place = run->place;
        int64_t before = run->tally.trials;
        if (!study_advance(study, goal, cancel))
            break;
        if (run->tally.trials > before) {
            telling.place = place;
            latest = before + 1;
        }
        stint->behind = clock_now() > end;
    }
    if (latest && (stint->wants_story || run->state == RUN_DONE)) {
        run->model->tell(run->model, &telling, &stint->story);
        stint->story_trial = latest;
    }
}

static void describe(struct stint *stint)
{
    const struct study *study = &stint->laboratory->study;
    const struct experiment *experiment = study->experiment;
    stint->chart = convergence_chart(study, stint->wishes.view);
    stint->summary = sim_summary(study, stint->wishes.style);
    stint->is_loot = experiment->loot != NULL;
    stint->effects_idle = experiment->effects_idle;
    stint->items = stint->is_loot && stint->wants_items ? sim_items_table(study) : NULL;
    bool is_run = stint->is_loot && !openings_are_one(experiment->openings);
    stint->name = is_run ? sim_title(experiment) : xstrdup(experiment->subject);
    struct strbuf cards = {0};
    ARRAY_EACH (effect, experiment->effects) {
        strbuf_separate(&cards, ", ");
        strbuf_add(&cards, effect->card);
    }
    stint->effects = strbuf_take(&cards);
    stint->tally = study_run(study)->tally;
    stint->done = study_run(study)->state == RUN_DONE;
    stint->speed = study->seconds > 0 ? (double)stint->tally.trials / study->seconds : 0;
}

static void work(void *task, const struct cancel *cancel)
{
    struct stint *stint = task;
    if (!follow_wishes(stint, cancel))
        return;
    simulate(stint, cancel);
    if (!cancelled(cancel) && study_succeeded(&stint->laboratory->study, &stint->error))
        describe(stint);
}

static void finish(void *task)
{
    struct stint *stint = task;
    stint->arrived(stint->owner, stint);
}

static void release(void *task)
{
    struct stint *stint = task;
    document_release(stint->document);
    row_release(stint->subject);
    chart_free(stint->chart);
    report_free(stint->summary);
    table_free(stint->items);
    story_free(&stint->story);
    free(stint->name);
    free(stint->effects);
    free(stint);
}

const struct job_type stint_job = {work, finish, release, .background = true};
