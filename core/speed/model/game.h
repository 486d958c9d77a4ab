/* A population under some rules, laid out for solving: its classes, the options of each, and the
 * speeds that they reach. A game points into nothing else, and never changes once built. */
#pragma once

#include "core/base/error.h"
#include "core/speed/model/population.h"
#include "core/speed/model/rules.h"

struct speed_option {
    int points;
    enum speed_nature nature; /* neutral or plus */
    int paid;
    int amount; /* what the player types for the points; see speed_rules_amount() */
    int speed;  /* with the class's Choice Scarf */
    int rank;   /* the index of that speed in the game's `speeds` */
};

/* Everyone with one base speed and one multiplier. */
struct speed_class {
    int base;
    bool scarf;
    double share;
    /* Its options in the game's list: neutral by rising points, then the same with a + nature. */
    size_t first, count;
};

struct speed_game {
    struct speed_rules rules;
    ARRAY(struct speed_class) classes; /* by rising base speed; a Scarf comes second */
    ARRAY(struct speed_option) options;
    ARRAY(int) speeds; /* every speed that some option reaches, rising */
};

/* Fails, leaving nothing to free, if the population has no weight or the game is too large. */
bool speed_game_build(const struct speed_population *population, const struct speed_rules *rules,
                      struct speed_game *game, struct error *error);
void speed_game_free(struct speed_game *game);

/* The index of that class, or -1. */
int speed_game_find(const struct speed_game *game, int base, bool scarf);
/* The most speeds from one class's slowest option to its fastest. */
size_t speed_game_reach(const struct speed_game *game);
