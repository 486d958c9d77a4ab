/* Two versions of some tables: which odds moved, and on which stages. */
#pragma once

#include "core/report/comparison.h"

/* A model's `compare`. */
struct report *loot_compare(const struct comparison *comparison, struct error *error);
