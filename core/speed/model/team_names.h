/* The items, abilities and moves that bear on Speed, by any of their names. */
#pragma once

#include <stdbool.h>

enum team_effect {
    EFFECT_NONE,
    EFFECT_SCARF,
    EFFECT_HALVING,
    EFFECT_BOOSTER_ENERGY,
    EFFECT_TRICK_ROOM,
    /* The abilities. */
    EFFECT_CHLOROPHYLL,
    EFFECT_SWIFT_SWIM,
    EFFECT_SAND_RUSH,
    EFFECT_SLUSH_RUSH,
    EFFECT_SURGE_SURFER,
    EFFECT_UNBURDEN,
    EFFECT_PROTOSYNTHESIS,
    EFFECT_QUARK_DRIVE,
    EFFECT_QUICK_FEET,
};

/* Each takes a name in English, Japanese, French or German, or Showdown's "choicescarf". */
enum team_effect team_effect_of(const char *name); /* accepts NULL */
/* The English name, or `name` itself if it has no bearing on Speed. */
const char *team_in_english(const char *name);
/* The name of the first thing that has this effect. */
const char *team_effect_name(enum team_effect effect);

/* Whether the two are the same but for ASCII case, spaces and punctuation. */
bool team_same_word(const char *a, const char *b);
