/* A loot table as something to simulate. A trial is one or more openings, and a hit is at least
 * one of an item. */
#pragma once

#include "core/loot/model/model.h"
#include "core/sim/run.h"

/* The run's counters are these two for each of the model's items in turn. */
enum loot_counter { LOOT_TRIALS_WITH, LOOT_QUANTITY_OF, LOOT_COUNTERS };

/* What makes one trial: so many openings on each of the stages, at most 10¹⁸ in all. */
struct openings {
    struct range stages;
    int64_t per_stage;
};

static inline struct openings opening_on(int64_t stage)
{
    return (struct openings){{stage, stage}, 1};
}

static inline bool openings_are_one(struct openings openings)
{
    return openings.stages.first == openings.stages.last && openings.per_stage == 1;
}

/* `loot` must outlive the result; release that with trial_model_free(). NULL on failure, such as
 * when a single trial is too much work. */
struct trial_model *loot_trials_new(const struct loot_model *loot, struct openings openings,
                                    int item, struct error *error);
