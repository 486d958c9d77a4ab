/* What the cards that people play do, in the deck's effect language, by English or Japanese name.
 */
#pragma once

#include "core/base/memory.h"

/* Adds the text of each of the card's effects, which are alternatives. `game` is as it is typed,
 * and `printing`, such as "OBF 125", may be NULL. */
void known_effects_of(const char *game, const char *name, const char *printing,
                      struct strings *effects);

/* Adds the tags of the families, such as Team Rocket's, that the effect speaks of and the card
 * belongs to. */
void known_effect_families(const char *effect, const char *name, struct strings *tags);

/* Adds the English name of every card of that game that has an effect, for checking them. */
void known_effect_names(const char *game, struct strings *names);
