/* The small language of amounts, conditions and count steps. docs/loot.md describes it. What these
 * functions yield belongs to the scope's model, and `text` must outlive the scope. */
#pragma once

#include "core/loot/rows/scope.h"

/* An amount whose values all lie within `most` of 0. */
bool loot_parse_amount(struct loot_scope *scope, const char *text, int64_t most,
                       struct loot_amount *amount, struct error *error);
/* Adds ⌊luck × a real number drawn evenly from a range such as 0..2⌋ to the amount. */
bool loot_add_by_luck(struct loot_scope *scope, const char *range, struct loot_amount *amount,
                      struct error *error);
/* Narrows *condition, where NULL means always, to the chance that this one holds too. */
bool loot_parse_condition(struct loot_scope *scope, const char *text, mpq_srcptr *condition,
                          struct error *error);
bool loot_parse_step(struct loot_scope *scope, const char *text, struct loot_step *step,
                     struct error *error);
