/* Reading a [speed] section. docs/speed.md describes its rows. */
#pragma once

#include "core/speed/equilibrium.h"
#include "core/workspace/section.h"

enum { SPEED_MOST_STEPS = 1000 };

/* `count` evenly spaced values of ε. */
struct speed_sweep_range {
    double from, to;
    int count;
};

/* The what-if of a `popular` row: this newcomer takes `share` of the field from everyone else. */
struct speed_popular {
    char *name; /* NULL for a bare base speed */
    int base;
    bool scarf;
    double share; /* 0 when there is no such row */
};

struct speed_scenario {
    char *name;
    struct speed_population population;
    bool shaped; /* whether the population starts from `shape` */
    struct speed_shape shape;
    struct speed_rules rules;
    struct speed_game game;
    enum speed_method method;
    double epsilon; /* as typed, or else one that suits the population */
    bool epsilon_typed;
    struct speed_sweep_range sweep; /* likewise */
    struct speed_popular popular;
    struct strings notes; /* the `note` rows, then the share that unknown names carried */
};

/* Adds every problem, with its row and line, to `problems` (which may be NULL). Unknown species are
 * warnings, and are left out. Fails with the first error. Rows about the team are passed over.
 * Release the scenario either way. */
bool speed_scenario_read(const struct section *section, struct speed_scenario *scenario,
                         struct problems *problems, struct error *error);
void speed_scenario_free(struct speed_scenario *scenario);
