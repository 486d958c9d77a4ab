/* The equilibrium at each of many values of ε. */
#pragma once

#include "core/base/thread_pool.h"
#include "core/speed/rows/scenario.h"
#include "core/speed/solve/solve.h"

/* Steps x options: a bound on both its memory and its time. */
enum { SPEED_MOST_SWEEP_CELLS = 5000000 };

struct speed_sweep {
    size_t count;
    struct speed_equilibrium *steps; /* each has its ε; `p` is NULL until it is solved */
};

/* Lays out the scenario's sweep, unsolved. Fails, leaving nothing to free, if it is too large. */
bool speed_sweep_plan(const struct speed_scenario *scenario, struct speed_sweep *sweep,
                      struct error *error);
/* Solves the steps before `end` that are not solved yet. `pool` and `cancel` may be NULL. */
bool speed_sweep_solve(const struct speed_scenario *scenario, struct speed_sweep *sweep, size_t end,
                       struct thread_pool *pool, const struct cancel *cancel, struct error *error);
void speed_sweep_free(struct speed_sweep *sweep);
