/* One simulation, advanced a little at a time.
 *
 * Blocks are played ahead in parallel and counted strictly in order. So the tally after N trials,
 * the trace and the place at which the run stops depend on the model and the seed alone: never on
 * the threads, the kernel, or the steps by which it was advanced. */
#pragma once

#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/sim/trace.h"
#include "core/sim/trial.h"

#define RUN_MOST_TRIALS INT64_C(1000000000000000000)

/* A run stops at whichever limit comes first. 0 is no limit. */
struct run_goal {
    int64_t trials;
    double half_width; /* of the 95% interval; checked at each mark of the trace */
    int64_t blocks;    /* a budget of work, whatever share of the attempts are void */
};

struct run_settings {
    uint64_t seed;
    struct run_goal goal;
    struct thread_pool *pool;    /* NULL for the calling thread alone */
    int threads;                 /* 0 for every processor */
    const struct kernel *kernel; /* NULL for the widest */
};

enum run_state {
    RUN_GOING,
    RUN_DONE,
    RUN_BARREN, /* it gave up, as not one of very many attempts was a trial */
};

/* Only one thread at a time may use a run. Its user reads the first group of members. */
struct run {
    const struct trial_model *model;
    struct run_settings settings;
    enum run_state state;
    struct tally tally;
    struct run_place place; /* of the first attempt that is not yet counted */
    struct trace trace;

    double *counters; /* over the blocks before `place` */
    /* The blocks that have been played, from number `batch_first`. */
    int64_t batch_first;
    size_t batch_count, batch_capacity;
    uint8_t *batch_outcomes;
    double *batch_counters;
    struct tally *batch_tallies;
};

/* The model must outlive the run. */
struct run *run_new(const struct trial_model *model, const struct run_settings *settings);
void run_free(struct run *run); /* accepts NULL */

/* Counts up to `most_trials` more. It plays at most one batch of blocks, a few milliseconds' work,
 * and so may count fewer. A cancelled call loses nothing: the run can go on afterwards. */
void run_advance(struct run *run, int64_t most_trials, const struct cancel *cancel);
/* Advances until the run stops or is cancelled. */
void run_finish(struct run *run, const struct cancel *cancel);
/* Changes the goal, so that a run that is done may go on. */
void run_set_goal(struct run *run, struct run_goal goal);

/* The marks of the trace, and after them the present tally if that is not one. */
size_t run_mark_count(const struct run *run);
struct tally run_mark(const struct run *run, size_t index);

/* How much of the way to its goal the run has come, from 0 to 1. */
double run_progress(const struct run *run);
/* The model's counters over the trials so far. The caller frees them. */
double *run_counters(const struct run *run);
