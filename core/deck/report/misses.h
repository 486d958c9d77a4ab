/* The commonest reasons for which the player missed. */
#pragma once

#include "core/deck/sim/play/play.h"
#include "core/report/report.h"

/* Adds the table "misses" from the counters of the player's trials, unless the question is not one
 * whose misses can be explained. Nor can they be with no hit, as the player has then learnt
 * nothing.
 */
void deck_report_misses(struct report *report, const struct player *player, const double *counters,
                        struct tally tally, const char *title);
