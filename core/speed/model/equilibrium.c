#include "core/speed/model/equilibrium.h"

const char *const speed_method_names[SPEED_METHODS] = {"maxent", "lp"};

void speed_equilibrium_free(struct speed_equilibrium *equilibrium)
{
    free(equilibrium->p);
    equilibrium->p = NULL;
}

double *speed_wins(const struct speed_game *game, const double *p)
{
    double *wins = xcalloc(game->speeds.count, sizeof *wins), below = 0;
    ARRAY_EACH (class, game->classes)
        for (size_t i = class->first; i < class->first + class->count; i++)
            wins[game->options.items[i].rank] += class->share * p[i];
    for (size_t rank = 0; rank < game->speeds.count; rank++) {
        double tied = wins[rank];
        wins[rank] = below + tied / 2;
        below += tied;
    }
    return wins;
}

static double payoff(const struct speed_option *option, const double *wins, double epsilon)
{
    return wins[option->rank] - epsilon * option->paid;
}

size_t speed_best_option(const struct speed_game *game, const struct speed_class *class,
                         const double *wins, double epsilon)
{
    const struct speed_option *options = game->options.items;
    size_t best = class->first;
    for (size_t i = best + 1; i < class->first + class->count; i++) {
        double gain = payoff(&options[i], wins, epsilon) - payoff(&options[best], wins, epsilon);
        if (gain > 0 || (gain == 0 && options[i].paid < options[best].paid))
            best = i;
    }
    return best;
}

double speed_exploitability(const struct speed_game *game, const double *p, double epsilon)
{
    const struct speed_option *options = game->options.items;
    double *wins = speed_wins(game, p), total = 0;
    ARRAY_EACH (class, game->classes) {
        double best =
            payoff(&options[speed_best_option(game, class, wins, epsilon)], wins, epsilon);
        for (size_t i = class->first; i < class->first + class->count; i++)
            total += class->share * p[i] * (best - payoff(&options[i], wins, epsilon));
    }
    free(wins);
    return total;
}
