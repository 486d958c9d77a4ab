#include "core/experiment/study.h"

#include <math.h>

#include "core/base/clock.h"
#include "core/deck/sim/trials.h"

/* Some seconds of one processor, for a chance that is too small ever to settle. */
enum { USUAL_MOST_BLOCKS = 20000 };

struct study study_new(const struct experiment *experiment, const struct run_settings *settings)
{
    struct study study = {.experiment = experiment};
    ARRAY_PUSH(study.runs, run_new(experiment->model, settings));
    return study;
}

void study_free(struct study *study)
{
    ARRAY_EACH (run, study->runs)
        run_free(*run);
    ARRAY_FREE(study->runs);
}

void study_set_runs(struct study *study, size_t count)
{
    while (study->runs.count > count)
        run_free(study->runs.items[--study->runs.count]);
    while (study->runs.count < count) {
        struct run_settings settings = study_run(study)->settings;
        settings.seed = (settings.seed + study->runs.count) & SEED_MOST;
        settings.goal = (struct run_goal){.trials = STUDY_COMPANION_TRIALS};
        ARRAY_PUSH(study->runs, run_new(study->experiment->model, &settings));
    }
}

bool study_advance(struct study *study, int64_t trials, const struct cancel *cancel)
{
    struct run *first = study_run(study);
    if (cancelled(cancel))
        return false;
    ARRAY_EACH (run, study->runs) {
        if ((*run)->state == RUN_GOING && (*run)->tally.trials < first->tally.trials) {
            run_advance(*run, first->tally.trials - (*run)->tally.trials, cancel);
            return true;
        }
    }
    if (first->state != RUN_GOING || first->tally.trials >= trials)
        return false;
    double start = clock_now();
    run_advance(first, trials - first->tally.trials, cancel);
    study->seconds += clock_now() - start;
    return true;
}

bool study_succeeded(const struct study *study, struct error *error)
{
    return deck_trials_succeeded(study_run(study), error);
}

double study_best_chance(const struct study *study)
{
    return study->experiment->has_exact ? study->experiment->exact.value
                                        : tally_rate(study_run(study)->tally);
}

struct run_goal study_usual_goal(const struct experiment *experiment)
{
    double chance = experiment->has_exact ? experiment->exact.value : 0.5;
    double rarity = fmin(chance, 1 - chance), half_width = 0.0005;
    if (rarity > 0 && rarity / 20 < half_width)
        half_width = pow(10, floor(log10(rarity / 20)));
    return (struct run_goal){.half_width = half_width, .blocks = USUAL_MOST_BLOCKS};
}
