/* A simulation as a report. */
#pragma once

#include "core/experiment/convergence.h"
#include "core/report/report.h"

/* The facts, the spread of the runs if there are several, and the notes. */
struct report *sim_summary(const struct study *study, enum chance_style style);
/* The same with all that a command can print: the chart, the trace, and the items either as a table
 * or in the JSON. */
struct report *sim_report(const struct study *study, enum chance_style style,
                          struct convergence_view view, bool as_json);
