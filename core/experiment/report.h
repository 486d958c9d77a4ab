/* A simulation as a report. */
#pragma once

#include "core/experiment/convergence.h"

#define TOO_MUCH_WORK "An exact answer would be too much work."

/* The figures, the most wanted first; "spread" and "runs" if there are several runs; and the chart.
 * As CSV it is the trace. The kind's breakdown is there for text and JSON. */
struct report *sim_report(const struct study *study, struct convergence_view view,
                          enum report_form form);

/* For a kind's own table: the columns that table_add_tally() fills. People see only the estimate,
 * if it is given a label. */
// clang-format off
#define TALLY_COLUMNS(estimate_label)                                      \
    {.key = "trials", .csv = "trials"}, {.key = "hits", .csv = "hits"},    \
    {.key = "estimate", .label = (estimate_label), .csv = "estimate"},     \
    {.key = "low", .csv = "low"}, {.key = "high", .csv = "high"}
// clang-format on
void table_add_tally(struct table *table, struct tally tally);
/* tally_deviation() to two places, and never -0. */
double rounded_deviation(struct tally tally, double chance);
