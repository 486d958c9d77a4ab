/* What a [table] can hold, and what a question about one can say. */
#pragma once

#include "core/loot/rows/read.h"
#include "core/report/question.h"

/* Its rows, and the fields of its entries and pools, whose values are left to their reader. */
extern const struct setting table_settings[], loot_entry_fields[], loot_pool_fields[];
/* --weights, --rolls and --mode, which rewrite rows: the `settings` of a command. */
extern const struct setting table_flags[];

/* For a question to include: luck, level, assume, deny and where; and the same with the stage. */
extern const struct setting loot_player_settings[], loot_context_settings[];

/* Adds what such values say of the player. */
void loot_read_context(struct values values, struct loot_context *context);

/* For `suggest`: the names of the table's own items. */
void loot_suggest_items(const struct section *section, struct strings *words);

/* Reads the table that a question with one of those is about, and fills `effort.warnings`, so that
 * the question `checks`. A mistake in a row is a failure, except on the screen, which leaves the
 * row out. `stage`, unless NULL, gets the one asked for, or else the table's first. */
struct loot_model *loot_read_inquiry(const struct inquiry *inquiry, int64_t *stage,
                                     struct error *error);
