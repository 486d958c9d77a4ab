/* The fields of one pool or entry row. */
#pragma once

#include "core/loot/rows/scope.h"

/* Count steps that belong to a model. */
struct loot_steps {
    const struct loot_step *items;
    size_t count;
};

/* Puts the step that `text` spells in front of `steps`. */
bool loot_steps_prepend(struct loot_scope *scope, const char *text, struct loot_steps *steps,
                        struct error *error);

/* `steps` comes in as the table's and leaves as the pool's. */
bool loot_read_pool(struct loot_scope *scope, const struct row *row, struct loot_pool *pool,
                    struct loot_steps *steps, struct error *error);
/* Fills all but the entry's target, id, row and children. `steps` are those that it inherits. */
bool loot_read_entry(struct loot_scope *scope, const struct row *row, enum loot_mode mode,
                     struct loot_steps steps, struct loot_entry *entry, struct error *error);
