/* Values of ε that can be read off a game without solving it. */
#pragma once

#include "core/speed/model/game.h"

/* With noise there are no such ends, so the players model uses only `typical`. */
struct speed_landmarks {
    double everyone; /* below this, every class with a share buys all the speed that it can */
    double no_one;   /* above this, none of them pays for any */
    /* The share of an uninvested field that a point overtakes, on average over going all the way.
     * Near it, some invest and some do not. Above 0, and rounded to two digits. */
    double typical;
};

struct speed_landmarks speed_landmarks(const struct speed_game *game);
