/* An equilibrium for other programs: nested for JSON, and flat for CSV. */
#pragma once

#include "core/report/report.h"
#include "core/speed/rows/scenario.h"

/* How a game is played. */
struct speed_strategy {
    const struct speed_game *game;
    const double *p;
    const double *shares; /* one for each class, or NULL for the game's own */
};

/* Adds the fields "epsilon", "exploitability", "method", "classes" and so on to a record. */
void speed_add_equilibrium(struct table *record, const struct speed_game *game,
                           const struct speed_equilibrium *equilibrium);
/* Adds the field "classes". `replies` is NULL, or the index of a best response for each. */
void speed_add_classes(struct table *record, struct speed_strategy strategy, const size_t *replies);

/* Adds the report's CSV. Where strategies are `compared`, a last column names each. */
void speed_start_csv(struct report *report, bool compared);
/* A row for each option that is played. `name` is NULL unless strategies are compared. */
void speed_add_csv(struct report *report, struct speed_strategy strategy, double epsilon,
                   const char *name);
