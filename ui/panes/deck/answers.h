/* The answers to the saved questions, kept up to date by two jobs: those that play effects take far
 * longer than the exact ones, which must not wait for them. */
#pragma once

#include "ui/panes/deck/state.h"

struct answer {
    char *name;
    bool solved;
    struct number chance;
    struct error error;
    bool changed; /* whether the counts differ from the baseline's, and it has an answer too */
    struct number change;
};

void answers_update(struct deck_ui *ui);
/* The last answer to that saved question or, just past them, to "is there a mulligan"; or NULL. */
const struct answer *answers_get(struct deck_ui *ui, size_t index);
