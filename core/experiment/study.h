/* A run of an experiment, with others beside it to show how far a short one can stray. */
#pragma once

#include "core/experiment/experiment.h"
#include "core/sim/run.h"

enum {
    STUDY_MOST_RUNS = 20,
    STUDY_COMPANION_TRIALS = 1000000, /* by then the runs lie on one line */
};

struct study {
    const struct experiment *experiment;
    /* The first is the one that is reported. The others have the seeds that follow its own, and
     * keep level with it. */
    ARRAY(struct run *) runs;
    double seconds; /* that the first has taken */
};

/* The experiment must outlive it. Release with study_free(). */
struct study study_new(const struct experiment *experiment, const struct run_settings *settings);
void study_free(struct study *study);
/* From 1 to STUDY_MOST_RUNS. New runs catch up as the study is advanced. */
void study_set_runs(struct study *study, size_t count);

/* Does a few milliseconds' work toward `trials` in all. Returns false once there is none to do. */
bool study_advance(struct study *study, int64_t trials, const struct cancel *cancel);
/* False if it gave up for want of a single trial. */
bool study_succeeded(const struct study *study, struct error *error);

/* The exact answer, or failing that the estimate so far. */
double study_best_chance(const struct study *study);
/* Where to stop if the user has not said: at ±0.05 points, or finer for what is rare. */
struct run_goal study_usual_goal(const struct experiment *experiment);

static inline struct run *study_run(const struct study *study)
{
    return study->runs.items[0];
}
