/* The history of a run in constant memory: its tally after each of the first trials, and from then
 * on whenever the trials have grown by a sixty-fourth or reach a power of ten. */
#pragma once

#include "core/sim/tally.h"

/* Enough for 10¹⁸ trials. */
enum { TRACE_MOST_MARKS = 2600 };

/* All zeros is an empty one. */
struct trace {
    size_t count;
    struct tally marks[TRACE_MOST_MARKS];
};

/* The number of trials at which the next mark is due. They are below 10¹⁸. */
static inline int64_t trace_due(const struct trace *trace)
{
    int64_t last = trace->count ? trace->marks[trace->count - 1].trials : 0;
    int64_t power = 10;
    while (power <= last)
        power *= 10;
    return MIN(last + MAX(last / 64, 1), power);
}

/* Call only when the mark is due. */
static inline void trace_mark(struct trace *trace, struct tally tally)
{
    trace->marks[trace->count++] = tally;
}
