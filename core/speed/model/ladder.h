/* What people really run, judged as a strategy in the game. */
#pragma once

#include "core/speed/model/game.h"

/* Under this coverage, figures about the ladder are called rough. */
#define SPEED_ROUGH_COVERAGE 0.8

struct speed_ladder {
    double coverage; /* the part of the field whose spreads are listed */
    double *shares;  /* of each class, among the species that list any spread */
    double *p; /* a strategy, all zeros for a class with no share; a − nature shows as neutral */
    double *wins; /* W for each of the game's speeds, against the real speeds */
    double minus; /* the share with a − nature */
};

/* False, leaving nothing to free, when no spreads are listed or the rules are `simple`. */
bool speed_ladder_build(const struct speed_population *population, const struct speed_game *game,
                        struct speed_ladder *ladder);
void speed_ladder_free(struct speed_ladder *ladder);

/* What the best response to the ladder earns, less what the ladder earns against itself. */
double speed_ladder_exploitability(const struct speed_ladder *ladder, const struct speed_game *game,
                                   double epsilon);
/* The ε at which that is least. */
double speed_ladder_best_epsilon(const struct speed_ladder *ladder, const struct speed_game *game);
