/* What a simulation has found, as tables. The caller frees each. */
#pragma once

#include "core/experiment/study.h"
#include "core/report/table.h"

/* Rows of a label and a value, the most wanted first: the estimate, its interval, its distance
 * from the exact answer, the trials that a precision takes. */
struct table *sim_facts_table(const struct study *study, enum chance_style style);
/* For a loot table: observed against expected, for each item that can drop. */
enum item_column {
    ITEM_NAME,
    ITEM_OBSERVED,
    ITEM_EXPECTED,
    ITEM_DISTANCE,
    ITEM_MEAN,
    ITEM_EXPECTED_MEAN
};
struct table *sim_items_table(const struct study *study);
/* The lowest and highest estimate of the runs, at each power of ten. */
struct table *sim_spread_table(const struct study *study);
/* Every mark of the trace. */
struct table *sim_trace_table(const struct study *study);
