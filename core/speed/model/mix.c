#include "core/speed/model/mix.h"

#include <math.h>

enum { SPREADS = SPEED_NATURES * SPEED_MOST_LEVELS };

void speed_mix_predicted(const struct speed_game *game, const struct speed_equilibrium *equilibrium,
                         const struct speed_entry *entry, struct speed_mix *mix)
{
    double parts[SPEED_ROLES];
    speed_entry_parts(entry, game->rules.model, parts);
    *mix = (struct speed_mix){0};

    for (enum speed_role role = 0; role < SPEED_ROLES; role++) {
        if (!(parts[role] > 0))
            continue;
        const struct speed_class *class =
            &game->classes.items[speed_game_find(game, entry->base, role == ROLE_SCARF)];
        const double *p = speed_role_strategy(game, equilibrium, class, role);
        for (size_t i = 0; i < class->count; i++) {
            const struct speed_option *option = &game->options.items[class->first + i];
            if (p[i] >= SPEED_NEGLIGIBLE)
                mix->p[class->scarf][option->nature - NATURE_MINUS][option->points] +=
                    parts[role] * p[i];
        }
    }
}

void speed_mix_listed(const struct speed_rules *rules, const struct speed_population *population,
                      const struct speed_entry *entry, struct speed_mix *mix)
{
    *mix = (struct speed_mix){0};
    if (rules->kind == RULES_SIMPLE)
        return;

    ARRAY_EACH (spread, entry->spreads) {
        int points =
            speed_rules_points(rules, entry->base, spread->amount, population->spreads_in_evs);
        for (int scarf = 0; scarf <= 1; scarf++)
            mix->p[scarf][spread->nature - NATURE_MINUS][points] +=
                spread->share * speed_spread_part(entry, spread, rules->model, scarf);
    }
}

/* The parts, in the order of speed_mix_builds(), by one index below 2 * SPREADS. */
static struct speed_build build_at(const struct speed_mix *mix, int index)
{
    int scarf = index / SPREADS, nature = index % SPREADS / SPEED_MOST_LEVELS;
    int points = index % SPEED_MOST_LEVELS;
    return (struct speed_build){scarf, nature + NATURE_MINUS, points,
                                mix->p[scarf][nature][points]};
}

void speed_mix_fill(struct speed_mix *listed, const struct speed_mix *predicted)
{
    double missing = fmax(1 - speed_mix_total(listed), 0);
    for (int scarf = 0; scarf <= 1; scarf++)
        for (int nature = 0; nature < SPEED_NATURES; nature++)
            for (int points = 0; points < SPEED_MOST_LEVELS; points++)
                listed->p[scarf][nature][points] += missing * predicted->p[scarf][nature][points];
}

struct speed_builds speed_mix_builds(const struct speed_mix *mix)
{
    struct speed_builds builds = {0};
    for (int i = 0; i < 2 * SPREADS; i++) {
        struct speed_build build = build_at(mix, i);
        if (build.part > 0)
            ARRAY_PUSH(builds, build);
    }
    return builds;
}

/* Returns their total. */
static double parts_by_points(const struct speed_mix *mix, double parts[SPEED_MOST_LEVELS])
{
    double total = 0;
    for (int points = 0; points < SPEED_MOST_LEVELS; points++) {
        double minus = mix->p[0][0][points] + mix->p[1][0][points], others = 0;
        for (int nature = 1; nature < SPEED_NATURES; nature++)
            others += mix->p[0][nature][points] + mix->p[1][nature][points];
        parts[points] = others;
        parts[0] += minus;
        total += minus + others;
    }
    return total;
}

double speed_mix_total(const struct speed_mix *mix)
{
    return parts_by_points(mix, (double[SPEED_MOST_LEVELS]){0});
}

double speed_mix_mean(const struct speed_mix *mix, const struct speed_rules *rules, int base)
{
    double parts[SPEED_MOST_LEVELS], total = parts_by_points(mix, parts), sum = 0;
    for (int points = 0; points < SPEED_MOST_LEVELS; points++)
        if (parts[points] > 0)
            sum += parts[points] * (rules ? speed_rules_amount(rules, base, points) : points);
    return sum / total;
}

double speed_mix_distance(const struct speed_mix *a, const struct speed_mix *b)
{
    double of_a[SPEED_MOST_LEVELS], of_b[SPEED_MOST_LEVELS];
    double total_a = parts_by_points(a, of_a), total_b = parts_by_points(b, of_b);

    /* What one has more of than the other up to a point must be carried on to the next. */
    double carried = 0, distance = 0;
    for (int points = 0; points + 1 < SPEED_MOST_LEVELS; points++) {
        carried += of_a[points] / total_a - of_b[points] / total_b;
        distance += fabs(carried);
    }
    return distance;
}
