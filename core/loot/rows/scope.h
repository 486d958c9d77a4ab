/* The luck, levels and switches under which a table's rows are read, and the store of the numbers
 * that they yield. Whatever is asked about is recorded in the model. */
#pragma once

#include "core/base/name_index.h"
#include "core/loot/rows/read.h"

struct loot_scope {
    struct loot_model *model;
    mpq_srcptr luck;
    struct loot_settings levels, switches; /* as given; the last of a name wins */
    bool assume_all, variants;
    struct name_index aliased; /* switches, to their places in `aliases` */
    ARRAY(const char *) aliases;
    struct name_index typed;                      /* numbers already read, by their text */
    struct name_index spelt_amounts, spelt_steps; /* the same for `formulas` */
    ARRAY(struct loot_step) formulas; /* count steps, and amounts as the steps that set them */
    size_t listed_bits;               /* spent on amounts that list their chances */
};

void loot_scope_init(struct loot_scope *scope, struct loot_model *model);
void loot_scope_free(struct loot_scope *scope);

/* Takes in an `alias` row, which must outlive the scope, and passes over any other. */
void loot_scope_take_alias(struct loot_scope *scope, const struct row *row);
/* The same for a `luck`, `level`, `switch` or `variants` row too. A table's are taken from
 * the last, so that the first of a name counts. */
bool loot_scope_take_row(struct loot_scope *scope, const struct row *row, struct error *error);
bool loot_scope_take_context(struct loot_scope *scope, const struct loot_context *context,
                             struct error *error);
/* After reading: fails if the context names a switch or a level that no row asked about. */
bool loot_scope_confirm(const struct loot_scope *scope, const struct loot_context *context,
                        struct error *error);

/* The number that `text` spells, owned by the model; or NULL. `text` must outlive the scope. */
mpq_srcptr loot_scope_number(struct loot_scope *scope, const char *text, struct error *error);
/* These fail only past the limit on the number of names. */
bool loot_scope_level(struct loot_scope *scope, const char *name, int *level, struct error *error);
bool loot_scope_switch(struct loot_scope *scope, const char *name, int *on, struct error *error);
/* Sets `out` to ⌊base + per_luck × luck⌋. `base` may be NULL, for 0. */
void loot_scope_with_luck(struct loot_scope *scope, mpq_srcptr base, mpq_srcptr per_luck,
                          mpq_ptr out);
