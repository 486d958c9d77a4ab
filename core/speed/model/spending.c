#include "core/speed/model/spending.h"

static void add_class(struct speed_spending *sum, const struct speed_game *game,
                      const struct speed_class *class, double weight, const double *p)
{
    int most = speed_rules_most_points(&game->rules, class->base);
    for (size_t i = class->first; i < class->first + class->count; i++) {
        const struct speed_option *option = &game->options.items[i];
        double share = weight * p[i];
        sum->points += share * option->points;
        sum->paid += share * option->paid;
        sum->amount += share * option->amount;
        sum->none += option->points == 0 ? share : 0;
        sum->most += option->points == most ? share : 0;
        sum->plus += option->nature == NATURE_PLUS ? share : 0;
    }
}

struct speed_spending speed_class_spending(const struct speed_game *game,
                                           const struct speed_class *class, const double *p)
{
    struct speed_spending sum = {0};
    add_class(&sum, game, class, 1, p);
    return sum;
}

struct speed_spending speed_field_spending(const struct speed_game *game, const double *shares,
                                           const double *p)
{
    struct speed_spending sum = {0};
    for (size_t i = 0; i < game->classes.count; i++) {
        const struct speed_class *class = &game->classes.items[i];
        add_class(&sum, game, class, shares ? shares[i] : class->share, p);
    }
    return sum;
}
