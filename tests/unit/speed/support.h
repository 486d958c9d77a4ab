/* What the tests of the speed game share. All of it is valid until the test ends. */
#pragma once

#include "core/speed/rows/scenario.h"
#include "core/speed/solve/solve.h"
#include "tests/support/test.h"

/* A [speed] section with these lines, the first of which is line 2. */
const struct section *speed_section_of(const char *rows);
/* Each fails the test on any error. */
const struct speed_scenario *speed_scenario_of(const char *format, ...) PRINTF_LIKE(1, 2);
const struct speed_scenario *speed_scenario_from(const struct section *section);
const struct speed_equilibrium *speed_solved(const struct speed_game *game, double epsilon,
                                             enum speed_method method);

/* The probabilities of a class without a Scarf. */
const double *speed_mix_of(const struct speed_game *game, const double *p, int base);
