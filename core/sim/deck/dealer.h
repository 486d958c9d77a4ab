/* The scalar dealer: plays any game, one attempt after another, and is the kernels' reference. */
#pragma once

#include "core/sim/deck/table.h"

/* How an attempt ended. The first three are void. */
enum ending { ENDING_REFUSED, ENDING_MULLIGAN, ENDING_UNMET, ENDING_MISS, ENDING_HIT };

struct dealer {
    struct card_table table;
    size_t attempt;
    uint32_t round[DEAL_MOST_CARDS][LANE_COUNT]; /* the words of the kernels' current round */
};

/* `stream` is at the start of a block. */
void dealer_start(struct dealer *dealer, const struct deck_rules *rules, struct stream *stream,
                  const struct cancel *cancel);
enum ending dealer_attempt(struct dealer *dealer);
