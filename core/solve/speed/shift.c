#include "core/solve/speed/shift.h"

static bool build_with(const struct speed_scenario *scenario, double share, struct speed_game *game,
                       struct error *error)
{
    const struct speed_popular *popular = &scenario->popular;
    struct speed_population population = {0};
    ARRAY_EACH (class, scenario->game.classes)
        speed_population_add(&population, NULL, class->base, class->share * (1 - share))->scarf =
            class->scarf;
    speed_population_add(&population, NULL, popular->base, share)->scarf = popular->scarf;
    bool ok = speed_game_build(&population, &scenario->rules, game, error);
    speed_population_free(&population);
    return ok;
}

bool speed_shift_solve(const struct speed_scenario *scenario, const struct cancel *cancel,
                       struct speed_shift *shift, struct error *error)
{
    const struct speed_popular *popular = &scenario->popular;
    *shift = (struct speed_shift){0};
    if (!build_with(scenario, 0, &shift->game_before, error) ||
        !build_with(scenario, popular->share, &shift->game_after, error))
        return false;
    shift->newcomer = (size_t)speed_game_find(&shift->game_after, popular->base, popular->scarf);
    return speed_solve(&shift->game_before, scenario->epsilon, scenario->method, cancel,
                       &shift->before, error) &&
           speed_solve(&shift->game_after, scenario->epsilon, scenario->method, cancel,
                       &shift->after, error);
}

void speed_shift_free(struct speed_shift *shift)
{
    speed_equilibrium_free(&shift->before);
    speed_equilibrium_free(&shift->after);
    speed_game_free(&shift->game_before);
    speed_game_free(&shift->game_after);
}
