/* The source of all randomness: sixteen xoshiro128++ generators (Blackman and Vigna) side by side.
 *
 * A run is cut into blocks, and each block has lanes of its own, so that it plays the same on any
 * thread. The block's words are read across the lanes: word i comes from lane i mod 16. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LANE_COUNT = 16 };

/* A seed must survive JSON, whose numbers are doubles. */
#define SEED_MOST ((INT64_C(1) << 53) - 1)

struct lanes {
    uint32_t state[4][LANE_COUNT];
};

/* One step of xoshiro128++. A macro, so that it serves 32-bit words and vectors of them alike. */
#define XOSHIRO_NEXT(word, a, b, c, d)         \
    do {                                       \
        __typeof__(a) sum = (a) + (d);         \
        __typeof__(a) shifted = (b) << 9;      \
        (word) = (sum << 7 | sum >> 25) + (a); \
        (c) ^= (a);                            \
        (d) ^= (b);                            \
        (b) ^= (c);                            \
        (a) ^= (d);                            \
        (c) ^= shifted;                        \
        (d) = (d) << 11 | (d) >> 21;           \
    } while (0)

/* No two blocks of one seed start from the same state. */
void lanes_seed(struct lanes *lanes, uint64_t seed, uint64_t block);
/* Writes the next `count` words, a multiple of LANE_COUNT. */
void lanes_fill(struct lanes *lanes, uint32_t *words, size_t count);

/* SplitMix64 (Steele, Lea and Flood), which seeds the lanes. */
uint64_t splitmix_next(uint64_t *state);
/* A seed that differs from call to call, short enough to type again. */
uint64_t seed_fresh(void);
