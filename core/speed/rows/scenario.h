/* Reading a [speed] section. docs/speed.md describes its rows. */
#pragma once

#include "core/speed/model/equilibrium.h"
#include "core/speed/model/landmarks.h"
#include "core/speed/rows/epsilon.h"
#include "core/workspace/document.h"

#define SPEED_POPULAR_SHARE 0.1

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
    struct speed_shape shape; /* if the population starts from one */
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
 * warnings, and are left out. Fails with the first error. Rows about the team are passed over.
 * Release the scenario either way. */
bool speed_scenario_read(const struct section *section, struct speed_scenario *scenario,
                         struct problems *problems, struct error *error);
void speed_scenario_free(struct speed_scenario *scenario);

/* The kind of shape that its `population` row names, or -1. */
int speed_section_shape(const struct section *section);
/* The rules that it names, or else those that suit its population. */
enum speed_rules_kind speed_section_rules(const struct section *section);
bool speed_is_team_row(const struct row *row);
/* Whether the two differ in nothing but the team. */
bool speed_same_scenario(const struct section *a, const struct section *b);
/* Whether the two differ in nothing but ε, the popular species and the team. */
bool speed_same_sweep(const struct section *a, const struct section *b);

/* Adds the problems of every [speed] section. */
void speed_check(const struct document *document, struct problems *problems);
