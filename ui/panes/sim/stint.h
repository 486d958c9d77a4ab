/* The pane's one kind of job: a stint of simulating, which ends with all that is to be drawn. */
#pragma once

#include "core/base/job.h"
#include "core/experiment/convergence.h"
#include "core/report/report.h"

/* What lasts from one stint to the next. Only stints touch it, and they run one at a time. */
struct laboratory;

struct laboratory *laboratory_new(struct thread_pool *pool);
void laboratory_free(struct laboratory *laboratory);

/* Everything that the user has asked for. A stint brings the laboratory into line with it, so one
 * that is cancelled loses nothing. */
struct sim_wishes {
    unsigned experiment, run; /* each changes when a new one is wanted */
    uint64_t seed;
    struct run_goal goal; /* all zeros for the usual one */
    int runs;
    struct convergence_view view;
    enum chance_style style;
};

struct stint {
    struct laboratory *laboratory;
    struct sim_wishes wishes;
    struct document *document; /* a reference, as is `subject` */
    size_t section;
    struct row *subject;
    int64_t more_trials;
    bool wants_story, wants_items;
    void *owner;
    void (*arrived)(void *owner, struct stint *stint);

    /* Without a chart there is only the error. */
    struct error error;
    struct chart *chart;
    struct report *summary;
    struct table *items; /* NULL for a deck */
    char *name, *effects;
    bool is_loot, effects_idle;
    struct tally tally;
    struct run_goal goal;
    bool done;    /* the goal has been reached */
    bool behind;  /* time ran out before the trials did */
    double speed; /* trials in a second of work */
    struct story story;
    int64_t story_trial; /* which one that is, from 1; 0 if none was told */
};

extern const struct job_type stint_job;
