/* The player's judgement: a small network for each turn, whose output is the log-odds of success.
 *
 * Its inputs are thresholds on the board's counts, the sizes of the hand, board and deck, the flags
 * and the op that is waiting. So it is a function of counts alone. A move changes few of them, and
 * the sums of the hidden units are only brought up to date. */
#pragma once

#include "core/deck/sim/play/board.h"
#include "core/sim/kernel/kernel.h"

/* The inputs "at least 1", "at least 2" and so on of one count. For the deck they are "fewer than",
 * so that most inputs are off. */
struct ladder {
    uint16_t first_row;
    uint8_t rungs;
    int8_t sign;
};

struct turn_network {
    struct units *rows; /* of weights, one for each input */
    struct units output;
    float bias;
};

struct network {
    const struct network_kernel *kernel;
    struct ladder counts[PLACES][PLAY_KINDS], hand, in_play, left;
    uint32_t always_row, deck_row, first_flag_row, first_op_row, row_count;
    struct turn_network turns[PLAY_MOST_TURNS];
};

/* A move shifts each card at most once for each op, and each shift crosses two rungs. */
enum { MOST_INPUT_CHANGES = 3 * BOARD_MOST_CHANGES };

/* With small random weights. `spare` is how many more copies than the list's a kind may have. */
void network_start(struct network *network, const struct rulebook *rules, int spare,
                   const struct kernel *kernel);
void network_free(struct network *network);

/* Each lists changes of the inputs and returns how many: from none to the board's, and from those
 * at the board's mark to its present ones. */
size_t network_inputs(const struct network *network, const struct board *board,
                      struct input_change *changes);
size_t network_changes(const struct network *network, const struct board *board,
                       struct input_change *changes);

static inline float network_weigh(const struct network *network, int turn,
                                  const struct units *before, const struct input_change *changes,
                                  size_t count, struct units *after)
{
    const struct turn_network *own = &network->turns[turn - 1];
    return own->bias +
           network->kernel->weigh(own->rows, &own->output, before, changes, count, after);
}

/* The chance that those log-odds stand for, without the system's exp(), which varies. */
float chance_of(float log_odds);
