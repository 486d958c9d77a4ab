/* How an experiment is to be run: the settings of the commands' flags and of the pane's form. */
#pragma once

#include "core/sim/run.h"
#include "core/workspace/setting.h"

enum { STUDY_MOST_RUNS = 20 };

extern const struct setting study_settings[];

struct study_plan {
    struct run_settings run; /* with no pool; its goal is all zeros for the usual one */
    int runs;
    bool linear;  /* the chart's trial axis */
    bool watched; /* then the usual goal is a precision, and not a number of trials */
};

/* From a row of those settings. Without a seed it draws a new one. */
struct study_plan study_plan_read(const struct row *row);
/* Whether the two deal the same trials in the same way, so that one can go on from the other. */
bool study_plans_agree(const struct study_plan *a, const struct study_plan *b);
