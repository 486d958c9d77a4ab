/* The opponents that one might meet, species by species and stat by stat. */
#pragma once

#include "core/speed/model/equilibrium.h"

struct speed_opponent {
    size_t entry; /* its index in the population */
    bool scarf;
    int points;
    enum speed_nature nature;
    int stat; /* before the Scarf and any other modifier */
    double share;
    double listed; /* as much of that share as real spreads show; the rest is the model's */
};

/* The shares add up to 1, unless the field is empty. A species' opponents are together, in the
 * order of the population. Release with ARRAY_FREE(). */
struct speed_field {
    struct speed_opponent *items;
    size_t count, capacity;
};

/* The field if everyone follows the equilibrium. `game` was built from `population`. Options played
 * less than once in 1e9 are left out. */
struct speed_field speed_field_of_strategy(const struct speed_population *population,
                                           const struct speed_game *game,
                                           const struct speed_equilibrium *equilibrium);
/* The field as the listed spreads have it, rescaled within each species; a species that lists none
 * is left out. Empty under `simple` rules. */
struct speed_field speed_field_of_ladder(const struct speed_population *population,
                                         const struct speed_rules *rules);
/* The best guess: the listed spreads as they are, and the equilibrium's for the rest of each
 * species, and for Scarf holders whose own spreads are not known. */
struct speed_field speed_field_filled(const struct speed_population *population,
                                      const struct speed_game *game,
                                      const struct speed_equilibrium *equilibrium);
