/* How fast the trials come while someone watches. */
#pragma once

#include <stdint.h>

#include "core/base/strbuf.h"

/* A pace is one of these, or between them: from one trial a second, up to all that the machine
 * can do. The rising one starts slowly and crosses the logarithmic axis at an even speed. */
enum { PACE_RISING = -1, PACE_SLOWEST = 0, PACE_FULL = 9 };

/* In trials a second, once that many have been made; infinite at PACE_FULL. */
double pace_rate(int pace, int64_t trials);
/* The next steady pace above (1) or below (-1) the present rate. */
int pace_step(int pace, int64_t trials, int direction);
/* Adds "4 a second", "speeding up" or "full speed". */
void pace_describe(int pace, struct strbuf *out);
