/* The dealer of a played game, who alone knows the order of the cards.
 *
 * The order is one of slots, and depends on the seed alone. A search takes the copy in the lowest
 * slot, and shuffles nothing, which is sound since the order is unseen. A card that comes back goes
 * to a place hashed from its slot. So two lists that differ in a few slots play nearly the same
 * game. */
#pragma once

#include "core/deck/sim/play/board.h"
#include "core/sim/lanes.h"

struct pack {
    const struct play_list *list;
    uint64_t seed;
    uint64_t random;                 /* for coins and random searches */
    int size;                        /* of the deck, without the prizes */
    uint8_t order[PLAY_MOST_CARDS];  /* its slots, with the top last */
    uint8_t prizes[PLAY_MOST_CARDS]; /* their kinds */
    uint8_t counts[PLAY_KINDS];      /* what the board called its deck when last they agreed */
    bool out[PLAY_MOST_CARDS];       /* the slots that are in neither the deck nor the prizes */
    uint8_t returns[PLAY_MOST_CARDS];
};

/* Whether the list holds a Basic, if the game needs one. */
bool pack_can_deal(const struct rulebook *rules, const struct play_list *list);
/* Shuffles, deals the hand that is kept and the prizes, and begins the game on a board whose rules
 * and log are set. */
void pack_deal(struct pack *pack, const struct play_list *list, uint64_t seed, struct board *board);
/* For BOARD_CHANCE: does what is due, and goes on to the next choice, chance or ending. */
void pack_resolve(struct pack *pack, struct board *board);
/* The same with no pack: one of the things that could happen, for all that the player knows. */
void pack_imagine(uint64_t *random, struct board *board);
/* Shows the board its prizes, if it does not know them. */
void pack_reveal(struct pack *pack, struct board *board);

/* From 0 to bound - 1, and steps the generator. No value is favoured by more than 2⁻⁴⁸. */
static inline int random_below(uint64_t *random, int bound)
{
    return (int)((splitmix_next(random) >> 16) * (uint64_t)bound >> 48);
}
