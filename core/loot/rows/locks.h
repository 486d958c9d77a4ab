/* Keeping the chances of locked rows through edits of the others. A chance is kept on one stage,
 * as a share of the weight of its pool. */
#pragma once

#include "core/loot/model/model.h"
#include "core/workspace/section.h"

bool loot_has_locks(const struct section *section);
/* Moves the locked rows of a draft, which `model` was read from, to suit a weight that is about to
 * be written in another row. */
void loot_locks_follow_weight(struct section *draft, const struct loot_model *model, size_t row,
                              const char *weight, int64_t stage);

/* A table, and a model that has it first. */
struct loot_version {
    const struct section *section;
    const struct loot_model *model;
};

/* The same after any edit, for the locked rows that it left as they were. `edited` is a model of
 * the draft. */
void loot_locks_follow_edit(struct section *draft, const struct loot_model *edited,
                            struct loot_version before, int64_t stage);
