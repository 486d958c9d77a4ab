/* What a trading card is, judged from its name alone, in English, Japanese, French or German. */
#pragma once

#include <stdbool.h>

enum verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN };

/* Whether a Pokémon TCG card is a Pokémon. Unknown when a species is only part of some other name,
 * as in "Rotom Phone" or the French "Motisma Hélice". */
enum verdict card_is_pokemon(const char *name);
/* Whether a card that is known to be a Pokémon is a Basic. Unknown for an unknown species. */
enum verdict card_is_basic(const char *name);
bool card_is_energy(const char *name);

/* Yes for Magic's basic lands; unknown for every other name. */
enum verdict card_is_land(const char *name);
