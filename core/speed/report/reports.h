/* The answers of the speed game. The first table of each but the sweep has a row for every class.
 */
#pragma once

#include "core/report/report.h"
#include "core/speed/model/ladder.h"
#include "core/speed/solve/shift.h"
#include "core/speed/solve/sweep.h"

/* JSON and CSV can be large, so they are built only when wanted. All zeros is a heatmap alone. */
struct speed_wishes {
    bool json, csv;
    bool bars;  /* chart a strategy as stacked bars */
    bool scarf; /* chart the classes that hold a Choice Scarf */
};

struct report *speed_equilibrium_report(const struct speed_scenario *scenario,
                                        const struct speed_equilibrium *equilibrium,
                                        struct speed_wishes wishes);
/* Steps that are not solved yet are left out. `pool` may be NULL. */
struct report *speed_sweep_report(const struct speed_scenario *scenario,
                                  const struct speed_sweep *sweep, struct thread_pool *pool,
                                  struct speed_wishes wishes);
struct report *speed_shift_report(const struct speed_scenario *scenario,
                                  const struct speed_shift *shift, struct speed_wishes wishes);
/* The chart is of the ladder, on the same axes as the equilibrium's. */
struct report *speed_ladder_report(const struct speed_scenario *scenario,
                                   const struct speed_ladder *ladder,
                                   const struct speed_equilibrium *equilibrium,
                                   struct speed_wishes wishes);

/* Why the scenario has no ladder. */
const char *speed_no_ladder_reason(const struct speed_scenario *scenario);
