/* A referee for the Pokémon TCG, who reads a game as it is told to the user. It shares no code with
 * the engine: it keeps each Pokémon in play apart, and has its own table of what the cards do. */
#pragma once

#include "core/sim/story.h"

/* A [deck] section with the cards that the referee knows, and no question. */
extern const char referee_deck[];

/* NULL if every move is legal and `wanted` is in play at the end just if the story is a hit;
 * otherwise the rule that was broken. `uses` counts each of the REFEREE_CARDS' effects. */
enum { REFEREE_CARDS = 30 };
const char *referee_judge(const struct story *story, bool goes_first, int turns, const char *wanted,
                          int uses[REFEREE_CARDS]);
/* The name of a card that has an effect; NULL for any other. */
const char *referee_effect_card(int card);
