/* What the views of the Speed pane share. A new view is a file, and a line in pane.c. */
#pragma once

#include "core/speed/report/reports.h"
#include "ui/panes/pane.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/prompt.h"

/* The scenario and its equilibrium, as a job leaves them. */
struct speed_answer {
    struct section *section;
    bool scarf;
    bool ok; /* if not, only `problems` and `error` mean anything */
    struct error error;
    struct problems problems;
    struct speed_scenario scenario;
    struct speed_equilibrium equilibrium;
    struct report *report; /* its chart is the heatmap */
    struct chart *bars;
    struct speed_ladder ladder;
    struct report *ladder_report; /* NULL without real spreads */
};

struct speed_pane {
    struct pane *pane;
    struct job_slot answer;
    struct job_slot trial; /* the Popular view's */
    bool scarf;            /* whether the charts show the Choice Scarf holders */
    /* One cursor serves every chart. It is kept as a base speed, since columns come and go. */
    int base, points; /* -1 until the user has moved it */
    struct chart_cursor cursor;
    int section; /* that the cursor belongs to */
};

extern const struct view speed_map_view, speed_bars_view, speed_sweep_view, speed_popular_view,
    speed_ladder_view, speed_table_view, speed_field_view;

/* Starts a job if the scenario has changed. */
void speed_answer_update(struct speed_pane *speed);
/* The last answer if it is a good one, else NULL. It may be older than the document. */
const struct speed_answer *speed_answer(const struct speed_pane *speed);
/* The same, but in place of a good answer this draws why there is none. */
const struct speed_answer *speed_answer_or_excuse(const struct speed_pane *speed,
                                                  struct canvas canvas);

/* Commits the draft as one undo step, unless a row that it brings is wrong. Consumes it either way.
 */
bool speed_try_edit(struct speed_pane *speed, struct section *draft, const char *what,
                    struct error *error);
/* Offers the names of species to a prompt. */
void speed_complete_species(void *state, const char *text, struct completions *completions);
