/* Reading a [speed] section. docs/speed.md describes its rows. */
#pragma once

#include "core/speed/model/equilibrium.h"
#include "core/speed/model/landmarks.h"
#include "core/speed/rows/epsilon.h"
#include "core/speed/rows/settings.h"
#include "core/workspace/document.h"

/* The what-if of a `popular` row: this newcomer takes `share` of the field from everyone else.
 * Without the row, it is a tenth of the field at the median base speed. */
struct speed_popular {
    char *name; /* NULL for a bare base speed */
    int base;
    bool scarf;
    double share;
};

struct speed_scenario {
    char *name;
    struct speed_population population;
    struct speed_rules rules;
    struct speed_game game;
    struct speed_landmarks landmarks;
    enum speed_method method;
    double epsilon;                 /* as typed, or else one that suits the population */
    struct speed_sweep_range sweep; /* likewise */
    struct speed_popular popular;
    struct strings notes; /* the `note` rows, then the share that unknown names carried */
};

/* Adds every problem, with its row and line, to `problems` (which may be NULL). Unknown species are
 * warnings, and are left out. Fails with the first error. The team is left to team_read().
 * Release the scenario either way. */
bool speed_scenario_read(const struct section *section, struct speed_scenario *scenario,
                         struct problems *problems, struct error *error);
void speed_scenario_free(struct speed_scenario *scenario);

/* Whether the row would be read without an error in that section. It reads no other. */
bool speed_check_row(const struct section *section, const struct row *row, struct error *error);
/* Adds an error or a warning about the row at `index`. */
void speed_blame(const struct section *section, size_t index, enum severity severity,
                 const char *message, struct problems *problems);
/* Moves what a reader found to `problems`, which may be NULL. Fails with the first error. */
bool speed_hand_over(struct problems *found, struct problems *problems, struct error *error);

bool speed_is_team_row(const struct row *row);
/* Whether the two differ in nothing but the team. */
bool speed_same_scenario(const struct section *a, const struct section *b);
/* Whether the two differ in nothing but ε, the popular species and the team. */
bool speed_same_sweep(const struct section *a, const struct section *b);
