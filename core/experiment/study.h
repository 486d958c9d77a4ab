/* A run of an experiment, with others beside it to show how far a short one can stray. */
#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/plan.h"

struct study {
    const struct experiment *experiment;
    /* The first is the one that is reported. The others have the seeds that follow its own, and
     * keep level with it. */
    ARRAY(struct run *) runs;
    double seconds; /* that the first has taken */
};

/* The experiment must outlive it. Release with study_free(). */
struct study study_new(const struct experiment *experiment, const struct study_plan *plan,
                       struct thread_pool *pool);
void study_free(struct study *study);
/* Takes the plan's goal and its number of runs. New runs catch up as the study is advanced. */
void study_follow(struct study *study, const struct study_plan *plan);

/* Does a few milliseconds' work toward `trials` in all. Returns false once there is none to do. */
bool study_advance(struct study *study, int64_t trials, const struct cancel *cancel);
/* False if it gave up for want of a single trial. */
bool study_succeeded(const struct study *study, struct error *error);

/* The exact answer, or failing that the estimate so far. */
double study_best_chance(const struct study *study);

static inline struct run *study_run(const struct study *study)
{
    return study->runs.items[0];
}
