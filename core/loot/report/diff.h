/* Two versions of some tables: which odds moved, and on which stages. */
#pragma once

#include "core/report/comparison.h"

/* A model's `compare`. */
struct report *loot_compare(const struct comparison *comparison, struct error *error);

/* A part of that. Adds to `moves` a pity's name, a figure's, and its two values, for each that
 * moved; and to the report what could not be compared. */
void loot_compare_banners(const struct comparison *comparison, struct section_pair pair,
                          struct table *moves, struct report *report);
