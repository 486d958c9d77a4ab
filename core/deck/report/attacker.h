/* What a Pokémon player asks first: how soon the main attacker is in play. */
#pragma once

#include "core/deck/report/parts.h"

/* The moment that is answered first, and whose misses are explained. */
#define ATTACKER_TIMING ((struct deck_timing){.moment = AT_TURN, .number = 2, .second = true})

/* Whether it is a Pokémon or Pocket list with known effects. */
bool deck_has_attacker(const struct section *section);
/* Adds "play(Charizard ex)" for the likeliest attacker. False if the deck has no Pokémon. */
bool deck_ask_for_attacker(const struct deck *deck, struct strbuf *ask);

/* `trials` and `seed`, which deck_study_read() reads. */
extern const struct setting deck_estimate_settings[];

bool deck_fill_attacker(struct report *report, struct deck_study *study,
                        const struct inquiry *inquiry, struct error *error);
