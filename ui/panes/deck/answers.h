/* The answers to the saved questions, kept up to date by two jobs: those that play effects take far
 * longer than the exact ones, which must not wait for them. */
#pragma once

#include "core/deck/report/saved.h"
#include "ui/panes/deck/state.h"

void answers_update(struct deck_ui *ui);
/* The last answer to that saved question or, just past them, to "is there a mulligan"; or NULL. */
const struct deck_answer *answers_get(struct deck_ui *ui, size_t index);
/* What the last answer to the chosen question took for granted. */
const struct strings *answers_assumptions(struct deck_ui *ui);
