/* The Simulation pane's state, shared by its views. */
#pragma once

#include "ui/panes/pane.h"
#include "ui/panes/sim/stint.h"
#include "ui/widgets/report_view.h"

struct told_trial {
    int64_t number;
    struct story story;
};

struct watch {
    struct pane *pane;

    /* What is simulated: a question of a deck, or an item of a table. */
    const char *kind;
    struct row *subject; /* or NULL, for the first */
    struct row *cursor;  /* the subject under that pane's cursor, when last looked at; or NULL */
    bool pinned;         /* it does not follow that cursor */
    struct document *document;   /* a reference to the one last seen; or NULL */
    int section;                 /* in it; -1 if there is nothing to simulate */
    ARRAY(struct row *) choices; /* of the menu */

    struct sim_wishes wishes;
    int pace;
    bool paused;
    int64_t steps;     /* trials that have been asked for one by one */
    double paid_until; /* the time up to which trials have been asked for */
    double stint_start, story_start;

    struct laboratory *laboratory;
    struct job_slot slot;
    ARRAY(struct told_trial) told; /* the latest last */
    unsigned told_run;             /* that they are of */

    struct grid items;
    struct report_view details;
    size_t hands_skipped; /* scrolled back over */
};

extern const struct view sim_graph_view, sim_hands_view, sim_items_view, sim_details_view;

/* Starts the stint that is due, if any, or asks to be woken when one is. */
void watch_update(struct watch *watch);
/* Starts the run again, with the same seed. */
void watch_restart(struct watch *watch);
void watch_forget_stories(struct watch *watch);

/* The last stint, if it has something to show. */
const struct stint *watch_result(const struct watch *watch);
/* The same; and if there is none, says why on the canvas. */
const struct stint *watch_result_or_explain(const struct watch *watch, struct canvas canvas);
/* The trials of the present run that have been shown. */
int64_t watch_trials(const struct watch *watch);
