/* Undo and redo: a line of documents, and a place on it. */
#pragma once

#include "core/workspace/document.h"

struct history_step {
    struct document *document;
    char *label; /* of the edit that led here */
    size_t cost; /* the rows that it does not share with the step before */
};

struct history {
    ARRAY(struct history_step) steps;
    size_t at;
    bool open; /* the latest step can still take in a repeat of its edit */
};

/* Forgets everything and starts from `document`, which it consumes. */
void history_reset(struct history *history, struct document *document);
void history_free(struct history *history);
const struct document *history_current(const struct history *history);

/* Consumes `document` and makes it current. With `merge`, a run of edits that have one label is one
 * step. The oldest steps are dropped when they take too much memory. */
void history_record(struct history *history, struct document *document, const char *label,
                    bool merge);
/* Consumes `document` and puts it in the place of the current one. */
void history_amend(struct history *history, struct document *document);
/* Ends a run of merged edits. */
void history_close_step(struct history *history);
/* Each returns the label of the edit, or NULL if there is none left. */
const char *history_undo(struct history *history);
const char *history_redo(struct history *history);
