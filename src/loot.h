/* The arguments that `loot` and `sim loot` share. */
#pragma once

#include "core/loot/rows/read.h"
#include "src/cli.h"

/* --weights, --stage, --rolls, --mode, --luck, --level, --assume, --deny and --where. A command
 * that takes these also takes input_flags and sheet_flags, and at most one operand. */
extern const struct setting loot_flags[];

struct loot_input {
    const char *path;          /* NULL with --weights */
    struct document *document; /* with --rolls and --mode applied */
    size_t index;              /* of the table */
    struct loot_context context;
    struct loot_model *model; /* the table is its first */
    int64_t stage;
};

/* Reads the table that the arguments describe, or prints why not. Release `input` either way. */
enum status loot_input_open(const struct args *args, struct loot_input *input);
void loot_input_free(struct loot_input *input);
