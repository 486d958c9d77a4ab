/* What becomes of one stack as it takes its count steps. */
#pragma once

#include "core/loot/model/calc.h"
#include "core/loot/model/model.h"
#include "core/loot/model/spread.h"

/* The steps of the rows that opened a table, innermost first. */
struct loot_chain {
    const struct loot_step *steps;
    size_t step_count;
    const struct loot_chain *outer;
};

/* For an item that has been picked: the chance that it drops, and its mean count. `outer` may be
 * NULL. */
void loot_stack(struct calc *calc, const struct loot_entry *entry, const struct loot_chain *outer,
                struct value *chance, struct value *mean);
/* Fills an empty spread with the counts that it may end with, 0 among them. */
void loot_stack_counts(struct calc *calc, const struct loot_entry *entry,
                       const struct loot_chain *outer, struct spread *counts);
