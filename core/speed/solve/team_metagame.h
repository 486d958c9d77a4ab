/* The part of a team's analysis that the team has no bearing on: the scenario and its fields.
 * It is the slow part, so it is reference-counted and outlasts edits of the team. */
#pragma once

#include "core/base/cancel.h"
#include "core/speed/model/field.h"
#include "core/speed/rows/scenario.h"

enum team_field { TEAM_LADDER, TEAM_EQUILIBRIUM, TEAM_FIELDS };

struct team_metagame {
    atomic_int references;
    struct section *section;
    struct speed_scenario scenario;
    struct speed_field fields[TEAM_FIELDS];
    struct speed_field likely; /* the listed spreads, filled up from the equilibrium */
    double exploitability;
};

/* Returns a reference: to `earlier` (which may be NULL) if the section differs from its own only in
 * the team, and otherwise to a new one, whose problems go into `problems` (which may be NULL). NULL
 * if the scenario has an error, and when cancelled. */
struct team_metagame *team_metagame(const struct section *section, struct team_metagame *earlier,
                                    const struct cancel *cancel, struct problems *problems,
                                    struct error *error);
struct team_metagame *team_metagame_retain(struct team_metagame *metagame); /* accepts NULL */
void team_metagame_release(struct team_metagame *metagame);                 /* accepts NULL */
