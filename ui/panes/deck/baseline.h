/* The counts that Δ compares with: the deck as it was saved, or else as it was first shown. */
#pragma once

#include "ui/panes/deck/state.h"

/* Brings ui->baseline up to date. Returns whether the pane has turned to another deck. */
bool baseline_update(struct deck_ui *ui);
/* Before an edit that removes cards: from then on, only the baseline knows what tags they had. */
void baseline_take_tags(struct deck_ui *ui);
void baseline_free(struct deck_ui *ui);
