/* Having a question answered away from the screen's thread. */
#pragma once

#include "core/catalog/answer.h"
#include "ui/panes/pane.h"

/* All zeros is one that has not been asked. Release with asking_clear(). */
struct asking {
    struct job_slot slot;
    bool wants_warnings; /* in its replies */
    struct held memo;    /* its jobs' own: if they use it, clear only once none is running */
};

struct reply {
    struct document *document; /* what was asked about, and what */
    struct document *saved;
    size_t index;
    struct row *question;
    struct report *report; /* NULL if there is no answer; then `error` says why */
    struct error error;
    struct problems warnings; /* those that `check` has for the section, if they were wanted */
    struct effort effort;
};

/* From `update`. Consumes the question, adds the pane's context, and starts on it unless it is the
 * last one again about the same section. */
void asking_update(struct asking *asking, struct pane *pane, struct row *question);
/* The latest reply, which may be to an earlier question; NULL before the first. */
const struct reply *asking_reply(const struct asking *asking);
const struct report *asking_report(const struct asking *asking); /* or NULL */
void asking_clear(struct asking *asking);

/* Makes the edit that a row of the reply proposes, as one undo step. Says so if it proposes none,
 * or if the workspace has changed since. */
void reply_take_proposal(const struct reply *reply, struct pane *pane, const struct row_note *note);
