/* An equilibrium for other programs: JSON, and a table with a row for each option that is played.
 */
#pragma once

#include "core/report/report.h"
#include "core/speed/rows/scenario.h"

/* New references. {"epsilon", "exploitability", "method", "classes", ...}. */
json_t *speed_equilibrium_json(const struct speed_game *game,
                               const struct speed_equilibrium *equilibrium);
/* The classes that play `p`. `shares` has one for each, or is NULL for the game's own. */
json_t *speed_classes_json(const struct speed_game *game, const double *shares, const double *p);
json_t *speed_option_json(const struct speed_game *game, const struct speed_option *option);
/* Adds the scenario's "name", "rules", "unit" and "notes" to an object. */
void speed_add_scenario_json(const struct speed_scenario *scenario, json_t *object);

/* Where strategies are `compared`, a last column names each; elsewhere `strategy` is NULL. */
struct table *speed_options_table(bool compared);
void speed_options_table_add(struct table *table, const struct speed_game *game, double epsilon,
                             const double *shares, const double *p, const char *strategy);
