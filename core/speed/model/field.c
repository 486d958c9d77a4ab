#include "core/speed/model/field.h"

#include "core/speed/model/equilibrium.h"

static void normalise(struct speed_field *field)
{
    double total = 0;
    ARRAY_EACH (opponent, *field)
        total += opponent->share;
    ARRAY_EACH (opponent, *field)
        opponent->share /= total;
}

static void add_opponent(struct speed_field *field, const struct speed_rules *rules,
                         const struct speed_entry *entry, struct speed_opponent opponent)
{
    opponent.share *= entry->weight * (opponent.scarf ? entry->scarf : 1 - entry->scarf);
    opponent.stat = speed_rules_stat(rules, entry->base, opponent.points, opponent.nature);
    if (opponent.share > 0)
        ARRAY_PUSH(*field, opponent);
}

static void add_class(struct speed_field *field, const struct speed_population *population,
                      size_t index, bool scarf, const struct speed_game *game, const double *p)
{
    const struct speed_entry *entry = &population->entries.items[index];
    int found = speed_game_find(game, entry->base, scarf);
    if (found < 0)
        return;
    const struct speed_class *class = &game->classes.items[found];
    for (size_t i = class->first; i < class->first + class->count; i++) {
        const struct speed_option *option = &game->options.items[i];
        if (p[i] >= SPEED_NEGLIGIBLE)
            add_opponent(
                field, &game->rules, entry,
                (struct speed_opponent){index, scarf, option->points, option->nature, 0, p[i]});
    }
}

struct speed_field speed_field_of_strategy(const struct speed_population *population,
                                           const struct speed_game *game, const double *p)
{
    struct speed_field field = {0};
    for (size_t i = 0; i < population->entries.count; i++) {
        add_class(&field, population, i, false, game, p);
        add_class(&field, population, i, true, game, p);
    }
    normalise(&field);
    return field;
}

struct speed_field speed_field_of_ladder(const struct speed_population *population,
                                         const struct speed_rules *rules)
{
    struct speed_field field = {0};
    for (size_t i = 0; rules->kind != RULES_SIMPLE && i < population->entries.count; i++) {
        const struct speed_entry *entry = &population->entries.items[i];
        double coverage = speed_entry_coverage(entry);
        ARRAY_EACH (spread, entry->spreads) {
            struct speed_opponent opponent = {
                .entry = i,
                .points = speed_rules_points(rules, entry->base, spread->amount,
                                             population->spreads_in_evs),
                .nature = spread->nature,
                .share = coverage > 0 ? spread->share / coverage : 0};
            add_opponent(&field, rules, entry, opponent);
            opponent.scarf = true;
            add_opponent(&field, rules, entry, opponent);
        }
    }
    normalise(&field);
    return field;
}
