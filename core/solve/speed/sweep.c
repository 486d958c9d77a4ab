#include "core/solve/speed/sweep.h"

#include "core/workspace/speed/epsilon.h"

bool speed_sweep_plan(const struct speed_scenario *scenario, struct speed_sweep *sweep,
                      struct error *error)
{
    const struct speed_sweep_range *range = &scenario->sweep;
    size_t most = SPEED_MOST_SWEEP_CELLS / scenario->game.options.count;
    *sweep = (struct speed_sweep){0};
    if ((size_t)range->count > most)
        return FAIL(error, "a sweep of this population can have at most %zu steps", most);
    sweep->count = (size_t)range->count;
    sweep->steps = xcalloc(sweep->count, sizeof *sweep->steps);
    for (int i = 0; i < range->count; i++)
        sweep->steps[i].epsilon = speed_sweep_epsilon(range, i);
    return true;
}

bool speed_sweep_solve_step(const struct speed_scenario *scenario, struct speed_sweep *sweep,
                            size_t step, const struct cancel *cancel, struct error *error)
{
    struct speed_equilibrium answer;
    if (!speed_solve(&scenario->game, sweep->steps[step].epsilon, scenario->method, cancel, &answer,
                     error))
        return false;
    sweep->steps[step] = answer;
    return true;
}

struct work {
    const struct speed_scenario *scenario;
    struct speed_sweep *sweep;
};

static void solve_step(void *context, size_t step)
{
    const struct work *work = context;
    speed_sweep_solve_step(work->scenario, work->sweep, step, NULL, NULL);
}

bool speed_sweep_solve(const struct speed_scenario *scenario, struct speed_sweep *sweep,
                       struct thread_pool *pool, struct error *error)
{
    thread_pool_each(pool, sweep->count, processor_count(), solve_step,
                     &(struct work){scenario, sweep});
    /* A step that failed fails the same way again, this time with its reason. */
    for (size_t step = 0; step < sweep->count; step++)
        if (!sweep->steps[step].p && !speed_sweep_solve_step(scenario, sweep, step, NULL, error))
            return false;
    return true;
}

void speed_sweep_free(struct speed_sweep *sweep)
{
    for (size_t step = 0; step < sweep->count; step++)
        speed_equilibrium_free(&sweep->steps[step]);
    free(sweep->steps);
    *sweep = (struct speed_sweep){0};
}
