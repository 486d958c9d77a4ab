/* The one way from a question to its answer, for the commands and the panes alike. */
#pragma once

#include "core/catalog/models.h"

/* Answers a `report` row about the section at `index`. The caller frees the report; NULL on
 * failure. Safe on any thread. */
struct report *answer(const struct document *document, size_t index, const struct row *question,
                      struct effort effort, struct error *error);

/* The question of that key for that kind of section, or NULL. */
const struct question_type *question_find(const char *kind, const char *key, struct error *error);
/* A new reference to the question as the section, which may be NULL, has it saved; or else to one
 * with nothing set. */
struct row *question_saved(const struct section *section, const char *key);
/* Saves the question in the draft, in place of the one of its key. Consumes the row. */
void question_save(struct section *draft, struct row *question);

/* Adds what `check` has to say of the section, as warnings: whatever is wrong there has not stopped
 * the work in hand. */
void section_warnings(const struct document *document, size_t index, struct problems *warnings);
void check_saved_questions(const struct document *document, size_t index,
                           struct problems *problems);
