/* What a strategy spends, in a few figures. */
#pragma once

#include "core/speed/model/game.h"

struct speed_spending {
    double points, paid;     /* means; `paid` includes natures */
    double amount;           /* the mean in what the rules count: points or EVs */
    double none, most, plus; /* the shares with no points, with all of them, with a + nature */
};

struct speed_spending speed_class_spending(const struct speed_game *game,
                                           const struct speed_class *class, const double *p);
/* Over the whole field. `shares` has one for each class, or is NULL for the game's own. */
struct speed_spending speed_field_spending(const struct speed_game *game, const double *shares,
                                           const double *p);
