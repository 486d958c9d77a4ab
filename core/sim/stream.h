/* A block's random words, read one at a time, and exactly fair choices made from them. */
#pragma once

#include <gmp.h>

#include "core/sim/kernel/kernel.h"

enum { STREAM_WORDS = 32 * LANE_COUNT };

struct stream {
    struct lanes lanes;
    const struct kernel *kernel; /* affects only the speed */
    size_t next;
    uint32_t words[STREAM_WORDS];
};

void stream_start(struct stream *stream, const struct kernel *kernel, uint64_t seed,
                  uint64_t block);
void stream_refill(struct stream *stream);

static inline uint32_t stream_word(struct stream *stream)
{
    if (stream->next == STREAM_WORDS)
        stream_refill(stream);
    return stream->words[stream->next++];
}

/* Each of 0 to bound - 1 with the same chance, by Lemire's multiply and refuse (2019). */
static inline uint32_t stream_below(struct stream *stream, uint32_t bound)
{
    for (;;) {
        uint64_t product = (uint64_t)stream_word(stream) * bound;
        if ((uint32_t)product >= bound || (uint32_t)product >= -bound % bound)
            return (uint32_t)(product >> 32);
    }
}

/* True with chance part / whole, where 0 <= part <= whole: reads a random real number 32 bits at a
 * time until it is known to lie on one side of that fraction. */
bool stream_under(struct stream *stream, mpz_srcptr part, mpz_srcptr whole);
