/* Why a game was missed, for a question that asks for one Pokémon in play. */
#pragma once

#include "core/deck/sim/play/board.h"

/* The first that is true is the reason. */
enum miss {
    MISS_UNEXPLAINED, /* the question is of another sort */
    MISS_PRIZED,
    MISS_NO_ROOM,
    MISS_NO_START, /* nothing that it could come from had been in play for a turn */
    MISS_NEITHER,
    MISS_NOT_FOUND,
    MISS_NO_STEP, /* no Stage 1 in time, and no way to skip it */
    MISS_REASONS
};

/* For a board whose game is lost, and whose prizes are known. */
enum miss miss_reason(const struct board *board);
/* "No Charmander in play a turn before". The caller frees it. NULL for MISS_UNEXPLAINED, and for a
 * reason that these rules cannot give. */
char *miss_describe(const struct rulebook *rules, enum miss reason);
