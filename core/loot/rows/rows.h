/* The keys and fields of a [table], and the user's own columns among them. */
#pragma once

#include "core/base/parse.h"
#include "core/workspace/section.h"

/* Rows that remember the first lines of an imported CSV, so that an export can repeat them. */
#define HEADINGS_KEY "headings"
#define TYPES_KEY "types"
/* The row that links a table to that sheet. */
#define SOURCE_KEY "source"

/* A second name for a switch; the row that keeps variants apart; and an item's column for them. */
#define ALIAS_KEY "alias"
#define VARIANTS_KEY "variants"
#define VARIANT_FIELD "variant"

/* Whether its value is anything but "no". */
bool loot_row_says_yes(const struct row *row);
bool loot_keeps_variants(const struct section *table);
/* An item's name when variants are kept apart, which the caller frees; NULL if it is no variant.
 * That is "potion (water)"; but a variant such as "enchanted_book", of "book", is a whole name. */
char *loot_row_variant(const struct row *row);

/* Whether it is an `item`, `nothing` or `open` row: one that has a weight. */
bool loot_row_is_candidate(const struct row *row);
/* The same, or a `group` row. */
bool loot_row_is_entry(const struct row *row);
/* Whether it has a flag such as `off` or `locked`, bare or with a value other than "no". */
bool loot_row_flag(const struct row *row, const char *name);
/* Its weight as typed, under either name; NULL if it has none, which means 1. */
const char *loot_row_weight(const struct row *row);
/* Sets `out` to what that text says for a stage, before any luck; false if it cannot be read. */
bool loot_row_weight_on(const struct row *row, int64_t stage, mpq_ptr out);
/* Its own stages; all of them if it names none that can be read. */
struct range loot_row_stages(const struct row *row);
/* Consumes the row, like row_with(), and keeps whichever name its weight has. */
struct row *loot_row_with_weight(struct row *row, const char *weight);

/* The name of the field that holds a column of the user's. The caller frees it. */
char *loot_column_field(const char *column);
/* The column that a field holds, pointing into `field`; NULL if the field is one of ours. */
const char *loot_field_column(const char *field);
/* The row's value in a column, whose name may be in any case; or NULL. */
const char *loot_row_column(const struct row *row, const char *column);
/* Adds the user's columns in a section, in order of first appearance, unless they are listed. */
void loot_section_columns(const struct section *section, struct strings *columns);
/* Fails, saying that there is no such column, and which there are. */
bool loot_fail_column(const struct section *section, const char *column, struct error *error);
