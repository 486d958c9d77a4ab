/* Whether some line of play pays a cost on its turn, given the mana sources that are seen and when.
 *
 * A line plays at most one land a turn and then any accelerants. Every line is tried, knowing the
 * later draws. A fetch takes a land that is not among those seen; one with mana of its own may
 * stay. All the goals of a round share one search. */
#pragma once

#include "core/deck/model/mana_base.h"

/* For one thread at a time. */
struct casting;

/* `copies` are those of each of the base's cards. It remembers 2 to the `memory_bits` answers. */
struct casting *casting_new(const struct mana_base *base, const int *copies, int memory_bits);
void casting_free(struct casting *casting);

/* Forgets the sources seen, for another deal. */
void casting_start(struct casting *casting);
/* In rising order of turns. The opening hand is seen on turn 1. */
void casting_see(struct casting *casting, int kind, int turn);
int casting_lands_seen(const struct casting *casting);

/* Those of the round's goals in `wanted` that can be paid. Every source up to its turn must have
 * been seen, and none after. */
uint32_t casting_judge(struct casting *casting, size_t round, uint32_t wanted);
/* For a goal of the round that cannot be paid: the colours that it is short of; or 0 if it lacks
 * untapped mana whatever the colours. */
unsigned casting_short_of(struct casting *casting, size_t round, int place);

struct casting_work {
    int64_t steps;
    int64_t given_up; /* searches that were too long; their goals counted as not paid */
};

struct casting_work casting_work(const struct casting *casting);
