/* The graph of a running estimate closing in on the exact answer. */
#pragma once

#include "core/experiment/study.h"
#include "core/report/chart.h"

struct convergence_view {
    bool linear; /* the trial axis */
    int zoom;    /* from 0: each step looks more closely at the end of the run */
    int points;  /* the most that a line has across the chart; 0 for every mark */
};

struct chart *convergence_chart(const struct study *study, struct convergence_view view);
/* For an experiment with a practice log: the chance that the model reaches as it learns. */
struct chart *practice_chart(const struct experiment *experiment);
/* The highest zoom that makes a difference after that many trials. */
int convergence_most_zoom(int64_t trials);
