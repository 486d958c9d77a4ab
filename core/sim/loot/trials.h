/* A loot table as something to simulate. A trial is one opening, and a hit is at least one of an
 * item. */
#pragma once

#include "core/loot/model.h"
#include "core/sim/run.h"

/* The run's counters are these two for each of the model's items in turn. */
enum loot_counter { LOOT_OPENINGS_WITH, LOOT_QUANTITY_OF, LOOT_COUNTERS };

/* `loot` must outlive the result; release that with trial_model_free(). NULL on failure, such as
 * when a single opening is too much work. */
struct trial_model *loot_trials_new(const struct loot_model *loot, int64_t stage, int item,
                                    struct error *error);
