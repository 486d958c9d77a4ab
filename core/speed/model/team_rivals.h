/* The field as a team meets it: in order of speed, under the other side's modifiers. */
#pragma once

#include "core/speed/model/field.h"
#include "core/speed/model/team.h"

struct team_rival {
    int speed;
    size_t entry; /* in the population */
    double share;
    double slower; /* the total share of the rivals before this one */
};

/* Release with ARRAY_FREE(). */
struct team_rivals {
    struct team_rival *items;
    size_t count, capacity;
    size_t entry_count;
    bool trick_room;
};

/* The shares of the field that a speed moves before, and ties with. */
struct team_standing {
    double first, tie;
};

enum { TEAM_NAMED_RIVALS = 3 };

/* The commonest entries within a range of speeds, and the share that each has there. */
struct team_crowd {
    struct {
        size_t entry;
        double share;
    } named[TEAM_NAMED_RIVALS];
    int count;
};

struct team_rivals team_rivals(const struct team *team, const struct speed_field *field);
struct team_standing team_standing(const struct team_rivals *rivals, int speed);
/* The chance of moving first, with ties settled by a coin. */
double team_chance(const struct team_rivals *rivals, int speed);
/* Those with a speed from `low` to `high`. */
struct team_crowd team_crowd(const struct team_rivals *rivals, int low, int high);
