/* One player's team, and the state of the battle in which its speeds are judged. */
#pragma once

#include "core/base/strbuf.h"
#include "core/dex/species.h"
#include "core/speed/model/stat.h"

enum {
    TEAM_MOST_MEMBERS = 100,
    TEAM_MOST_FORMES = 2,
    TEAM_TOTAL_POINTS = 66,
    TEAM_TOTAL_EVS = 510
};

/* Everything about a set that decides its Speed stat. */
struct team_spread {
    int amount; /* EVs or points, as the member counts */
    int iv;
    enum speed_nature nature;
};

struct team_forme {
    const char *name; /* the species table's, or the member's own */
    int base;
};

struct team_member {
    char *name;    /* owned */
    int row, slot; /* where it was read from: among all rows, and among the members, from 0 */
    struct team_forme formes[TEAM_MOST_FORMES]; /* a Mega Stone gives a second */
    int forme_count;
    bool in_evs; /* else in Champions points, where the level and the IV play no part */
    int level;
    int nature; /* as nature_find() gives it, or -1 */
    struct team_spread spread;
    int spent_elsewhere; /* on the other five stats */
    bool scarf, iron_ball;
};

/* A speed to get past or to stay under. */
struct team_target {
    char *description; /* owned; NULL if there is no target */
    int speed;
};

/* All zeros is an empty team in a plain battle. */
struct team {
    ARRAY(struct team_member) members;
    struct speed_modifiers ours, theirs;
    bool trick_room;
    struct team_target target;
};

/* A member in one of its formes, on its side of the field. */
struct team_runner {
    const struct team_member *member;
    int base;
    struct speed_modifiers modifiers;
};

struct team_rung {
    struct team_spread spread;
    int speed;
};

/* 31 IVs below the best, and 64 amounts of EVs. */
enum { TEAM_MOST_RUNGS = SPEED_MOST_IV + SPEED_MOST_EVS / 4 + 1 };

void team_free(struct team *team);

struct team_runner team_runner(const struct team *team, const struct team_member *member,
                               int forme);
int team_stat(const struct team_runner *runner, struct team_spread spread);
int team_speed(const struct team_runner *runner, struct team_spread spread);
/* What the spread costs in the model's points: the steps of the stat, and a + nature's cost. */
int team_paid(const struct team_runner *runner, struct team_spread spread, int nature_cost);
/* Every speed that the runner can have with that nature, rising, each by its cheapest spread. The
 * IV is lowered only where there are no EVs left to take away. Returns how many there are. */
int team_rungs(const struct team_runner *runner, enum speed_nature nature,
               struct team_rung rungs[TEAM_MOST_RUNGS]);

/* The rung of that nature that is nearest to `speed`, above it (side 1) or below it (side -1). */
bool team_nearest_rung(const struct team_runner *runner, enum speed_nature nature, int speed,
                       int side, struct team_rung *found);

/* How far the member's six stats would exceed the 66 points or 510 EVs allowed; 0 if they fit. */
int team_overspend(const struct team_member *member, struct team_spread spread);
/* "EVs" or "points". */
const char *team_unit(const struct team_member *member);
/* Adds "22 Jolly" or "0 Brave, IV 0". */
void team_spread_format(const struct team_member *member, struct team_spread spread,
                        struct strbuf *out);
