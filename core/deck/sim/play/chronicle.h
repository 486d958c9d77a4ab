/* A logged game in a player's words. The log knows only kinds; this gives the cards their names. */
#pragma once

#include "core/deck/sim/play/board.h"
#include "core/sim/story.h"

/* Adds lines to the story. The log starts with the deal, and holds the showing of the prizes. */
void chronicle_write(const struct rulebook *rules, const deed_log *log, uint64_t seed,
                     struct story *story);
