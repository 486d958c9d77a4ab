/* A deal and a question, reduced to what a vector kernel can do for many hands at once.
 *
 * The deck lies sorted by group, and a draw takes the r-th card that is left. An *edge* is a place
 * in that order: it moves down by one whenever a card before it is drawn, so the cards drawn
 * between two edges are counted without ever being held in an array.
 *
 * Deals go in rounds of 32. A round takes one word from each lane for every card, and deal d reads
 * the low half (even d) or the high half (odd d) of lane d / 2. From 16 such bits x, with n cards
 * left, r is x·n >> 16. That is exactly uniform once every x with x·n mod 2¹⁶ < 2¹⁶ mod n is
 * refused (Lemire, 2019); a deal in which that happens is void. */
#pragma once

#include <stdint.h>

enum {
    DEAL_ROUND = 32,
    DEAL_TILE = 8 * DEAL_ROUND,
    DEAL_MOST_CARDS = 64,
    DEAL_MOST_EDGES = 48,
    DEAL_MOST_STEPS = 256,
    DEAL_MOST_ADDENDS = 1024,
    DEAL_MOST_DEPTH = 16,
};

/* What became of one attempt at a trial. A void one is a forced mulligan, a condition that was not
 * met, or a refused random number. Bit 0 counts a trial and bit 1 a hit. */
enum outcome_code { OUTCOME_VOID = 0, OUTCOME_MISS = 1, OUTCOME_HIT = 3 };

/* In the order in which they are dealt. What is seen includes the hand. */
enum deal_zone { DEAL_HAND, DEAL_SEEN, DEAL_PRIZES, DEAL_ZONES };

/* The cards of one zone that came from before an edge, to be added or subtracted. */
struct deal_addend {
    uint8_t zone, edge;
    int8_t sign;
};

enum deal_operation { DEAL_TEST, DEAL_AND, DEAL_OR, DEAL_NOT };

/* A test pushes whether the sum of the next `addends` addends is `least` or more. */
struct deal_step {
    enum deal_operation operation;
    int addends;
    int16_t least;
};

/* For each deal of a tile, the cards of each zone that came from before each edge. */
struct deal_record {
    int16_t before[DEAL_MOST_EDGES][DEAL_ZONES][DEAL_TILE];
};

/* The steps leave two truths on the stack: whether the deal counts and, above that, whether it is a
 * hit. */
struct deal_program {
    int size;
    int dealt[DEAL_ZONES]; /* cards off the deck by the end of each zone */
    int edge_count, step_count, addend_count;
    int16_t edges[DEAL_MOST_EDGES];
    struct deal_step steps[DEAL_MOST_STEPS];
    struct deal_addend addends[DEAL_MOST_ADDENDS];
};
