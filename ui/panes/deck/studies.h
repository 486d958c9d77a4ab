/* The jobs that build the views' reports. */
#pragma once

#include "ui/panes/deck/state.h"

struct study_result {
    struct report *report;      /* without its assumptions; NULL on failure */
    struct strings assumptions; /* as phrases */
    struct error error;         /* in mid-game, also why a report has no question */
};

/* Starts that report's job if its inputs have changed, and stops those of the other views. */
void study_update(struct deck_ui *ui, enum study_kind kind);
/* The last result; NULL before the first. */
const struct study_result *study_result(const struct deck_ui *ui, enum study_kind kind);
const struct report *study_report(const struct deck_ui *ui, enum study_kind kind);

/* What the views are about: the chosen question or, with none saved, the card under the cursor. Its
 * `ask` is put in `ask`, and is NULL in an empty deck. */
struct deck_question study_question(struct deck_ui *ui, struct strbuf *ask);
/* Each adds what the user chose, or else the first card or tag in that question. */
void study_counted(struct deck_ui *ui, struct strbuf *out);
void study_varied(struct deck_ui *ui, struct strbuf *out);

struct study_options study_options_usual(void);
void study_options_free(struct study_options *options);
