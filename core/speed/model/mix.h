/* How one species invests: as the model has it, as its listed spreads do, or both. */
#pragma once

#include "core/speed/model/equilibrium.h"

/* Parts of the species: [with a Scarf][nature - NATURE_MINUS][points]. */
struct speed_mix {
    double p[2][SPEED_NATURES][SPEED_MOST_LEVELS];
};

/* One of those parts. */
struct speed_build {
    bool scarf;
    enum speed_nature nature;
    int points;
    double part;
};

struct speed_builds {
    struct speed_build *items;
    size_t count, capacity;
};

/* In each, `game` was built from the entry's population. */
void speed_mix_predicted(const struct speed_game *game, const struct speed_equilibrium *equilibrium,
                         const struct speed_entry *entry, struct speed_mix *mix);
/* Adds up to the entry's coverage; to nothing under `simple` rules. Spreads that are not tied to an
 * item are shared between those with a Scarf and those without. */
void speed_mix_listed(const struct speed_rules *rules, const struct speed_population *population,
                      const struct speed_entry *entry, struct speed_mix *mix);
/* Makes a listed mix whole with the predicted one, in place of the spreads that are not listed. */
void speed_mix_fill(struct speed_mix *listed, const struct speed_mix *predicted);

/* The parts above 0: without a Scarf and then with, by nature, by points. Release with
 * ARRAY_FREE(). */
struct speed_builds speed_mix_builds(const struct speed_mix *mix);
double speed_mix_total(const struct speed_mix *mix);
/* These two scale a mix to the whole, so it must not be empty, and count a − nature as 0 points.
 * The mean is in what the rules count, or in points if they are NULL. */
double speed_mix_mean(const struct speed_mix *mix, const struct speed_rules *rules, int base);
/* The earth mover's distance, in points. */
double speed_mix_distance(const struct speed_mix *a, const struct speed_mix *b);
