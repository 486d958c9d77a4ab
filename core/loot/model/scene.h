/* A model on one stage, with weights that a tuner may change. */
#pragma once

#include "core/loot/model/calc.h"
#include "core/loot/model/stages.h"

struct loot_scene {
    struct range stages;   /* all of which are alike */
    struct value *weights; /* by entry id */
    bool tried;            /* the weights are not the model's own */
};

struct loot_scenes {
    struct loot_scene *items;
    size_t count, capacity;
};

/* So many openings on each of the stages. */
struct loot_run {
    struct range stages;
    int64_t per_stage;
};

static inline struct loot_run loot_opening_on(int64_t stage)
{
    return (struct loot_run){{stage, stage}, 1};
}

static inline bool loot_run_is_one(struct loot_run run)
{
    return run.stages.first == run.stages.last && run.per_stage == 1;
}

/* Fills an empty list with the scenes that cover the stages, in order. With `movable`, stages are
 * alike only if they would be whatever the weights of the points. */
bool loot_scenes_make(struct calc *calc, const struct loot_model *model, struct range stages,
                      bool movable, struct loot_scenes *scenes, struct error *error);
void loot_scenes_free(struct loot_scenes *scenes);
/* The indices of the first and last scene of some of those stages. */
struct range loot_scenes_of(const struct loot_scenes *scenes, struct range stages);
int64_t loot_run_openings_in(struct loot_run run, const struct loot_scene *scene);

/* Where a stage lies among a weight's points: `along` of the way from one of them to the next. */
size_t loot_point_before(const struct loot_points *points, int64_t stage, double *along);
