/* Time for pacing and for reporting. No answer ever depends on it. */
#pragma once

#include <time.h>

/* Seconds since some fixed moment; never goes back. */
static inline double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
