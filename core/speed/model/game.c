#include "core/speed/model/game.h"

/* A Newton step costs about (distinct speeds) x (speeds within one class's reach)^2. Every species
 * at level 100, each with and without a Scarf, comes to a seventh of this. */
static const double most_work = 1e8;

static void add_class(struct speed_game *game, int base, bool scarf, double share)
{
    const struct speed_rules *rules = &game->rules;
    struct speed_class class = {base, scarf, share, game->options.count, 0};
    enum speed_nature last = rules->kind == RULES_SIMPLE ? NATURE_NEUTRAL : NATURE_PLUS;
    int most = speed_rules_most_points(rules, base);
    for (enum speed_nature nature = NATURE_NEUTRAL; nature <= last; nature++) {
        for (int points = 0; points <= most; points++) {
            int stat = speed_rules_stat(rules, base, points, nature);
            struct speed_option option = {
                .points = points,
                .nature = nature,
                .paid = speed_rules_paid(rules, points, nature),
                .amount = speed_rules_amount(rules, base, points),
                .speed = speed_in_battle(stat, &(struct speed_modifiers){.scarf = scarf})};
            ARRAY_PUSH(game->options, option);
        }
    }
    class.count = game->options.count - class.first;
    ARRAY_PUSH(game->classes, class);
}

static void add_classes(struct speed_game *game, const struct speed_population *population,
                        double total)
{
    struct tally {
        bool present;
        double weight;
    } tallies[SPEED_MOST_BASE + 1][2] = {0};
    ARRAY_EACH (entry, population->entries) {
        struct tally *tally = tallies[entry->base];
        tally[false].present |= entry->scarf < 1;
        tally[false].weight += entry->weight * (1 - entry->scarf);
        tally[true].present |= entry->scarf > 0;
        tally[true].weight += entry->weight * entry->scarf;
    }
    for (int base = 0; base <= SPEED_MOST_BASE; base++)
        for (int scarf = 0; scarf <= 1; scarf++)
            if (tallies[base][scarf].present)
                add_class(game, base, scarf, tallies[base][scarf].weight / total);
}

static void rank_speeds(struct speed_game *game)
{
    int *ranks = xcalloc(SPEED_CAP + 1, sizeof *ranks);
    ARRAY_EACH (option, game->options)
        ranks[option->speed] = 1;
    for (int speed = 0; speed <= SPEED_CAP; speed++) {
        if (ranks[speed]) {
            ranks[speed] = (int)game->speeds.count;
            ARRAY_PUSH(game->speeds, speed);
        }
    }
    ARRAY_EACH (option, game->options)
        option->rank = ranks[option->speed];
    free(ranks);
}

size_t speed_game_reach(const struct speed_game *game)
{
    int reach = 0;
    ARRAY_EACH (class, game->classes) {
        const struct speed_option *options = &game->options.items[class->first];
        reach = MAX(reach, options[class->count - 1].rank - options[0].rank + 1);
    }
    return (size_t)reach;
}

bool speed_game_build(const struct speed_population *population, const struct speed_rules *rules,
                      struct speed_game *game, struct error *error)
{
    *game = (struct speed_game){.rules = *rules};
    double total = speed_population_weight(population);
    if (!(total > 0))
        return FAIL(error, "the population is empty: no base speed has a share above 0");
    add_classes(game, population, total);
    rank_speeds(game);
    size_t speeds = game->speeds.count, reach = speed_game_reach(game);
    if ((double)(speeds * reach * reach) <= most_work)
        return true;
    speed_game_free(game);
    return FAIL(error,
                "too large to solve: %zu distinct speeds, up to %zu of them open to one class; use "
                "fewer base speeds or a lower level",
                speeds, reach);
}

void speed_game_free(struct speed_game *game)
{
    ARRAY_FREE(game->classes);
    ARRAY_FREE(game->options);
    ARRAY_FREE(game->speeds);
}

int speed_game_find(const struct speed_game *game, int base, bool scarf)
{
    size_t low = 0, high = game->classes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct speed_class *class = &game->classes.items[middle];
        int order = class->base != base ? class->base - base : class->scarf - scarf;
        if (order == 0)
            return (int)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
