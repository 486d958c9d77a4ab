/* What the user can do. Tables of actions drive the keys, the footer, the `:` list, the help and
 * the key reference in the manual. */
#pragma once

#include "ui/term/key.h"

struct action {
    const char *name; /* in the `:` list, such as "add-row"; NULL ends a table */
    int keys[2];      /* 0 for none */
    /* A word for the footer, which shows as many as fit, in the table's order; NULL for none.
     * Neighbours with one word share it: "+/- weight". */
    const char *hint;
    const char *help; /* "add a row under this one" */
    void (*run)(void *state);
};

/* NULL if the table, which may be NULL, has none. */
const struct action *action_for_key(const struct action *table, int key);
/* Adds "u", "? F1", or nothing. */
void action_key_names(const struct action *action, struct strbuf *out);
