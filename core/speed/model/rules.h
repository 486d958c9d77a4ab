/* What can be bought, and the stat that it gives.
 *
 * Under every rule a point is one step of the stat before its nature. Under `standard` the player
 * pays for it in EVs, and the IV is 31. */
#pragma once

#include "core/base/strbuf.h"
#include "core/speed/model/stat.h"

enum speed_rules_kind { RULES_SIMPLE, RULES_CHAMPIONS, RULES_STANDARD, RULES_KINDS };
enum { SPEED_MOST_LEVELS = 64, SPEED_MOST_NATURE_COST = 1000 };

/* How Speed is chosen: at one price and without fault, or by role, with habit and noise. */
enum speed_model { MODEL_NASH, MODEL_PLAYERS, SPEED_MODELS };

extern const char *const speed_rules_names[RULES_KINDS], *const speed_model_names[SPEED_MODELS];

struct speed_rules {
    enum speed_rules_kind kind;
    int levels;      /* simple: the points run from 0 to levels - 1 */
    int level;       /* standard: the Pokémon's level */
    int nature_cost; /* champions and standard: the points that a + nature counts as */

    enum speed_model model; /* the rest is for the players model */
    double noise;
    double trick_room; /* the chance that it is up, where either Pokémon is a setter */
    double tailwind;   /* the chance that one given side alone has it */
};

int speed_rules_most_points(const struct speed_rules *rules, int base);
int speed_rules_stat(const struct speed_rules *rules, int base, int points,
                     enum speed_nature nature);
/* Points, and the nature's cost if it is a plus. A minus nature earns nothing back. */
int speed_rules_paid(const struct speed_rules *rules, int points, enum speed_nature nature);

/* What the player types to get these points: the fewest EVs under `standard`, else the points. */
int speed_rules_amount(const struct speed_rules *rules, int base, int points);
/* The points that an amount of EVs, or of Champions points, comes to under these rules. */
int speed_rules_points(const struct speed_rules *rules, int base, int amount, bool in_evs);
/* "EVs" or "points". */
const char *speed_rules_unit(const struct speed_rules *rules);
/* Adds "champions rules, in points" or "standard rules at level 100, in EVs". */
void speed_rules_describe(const struct speed_rules *rules, struct strbuf *out);
