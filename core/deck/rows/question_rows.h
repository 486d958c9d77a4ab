/* The edits of a deck's saved questions. Each returns a draft of its section, or NULL. */
#pragma once

#include "core/deck/rows/read.h"

/* The text is a phrase, as core/deck/model/phrase.h has it. */
struct section *deck_with_new_question(const struct saved_deck *saved, const char *text,
                                       struct error *error);
/* Sets its `name` or one of deck_question_fields, which empty text clears. */
struct section *deck_with_question_field(const struct saved_deck *saved,
                                         const struct saved_question *asked, const char *key,
                                         const char *text, struct error *error);
/* That many turns or draws later. Turns count down to the opening hand, and up from it. */
struct section *deck_with_question_later(const struct saved_deck *saved,
                                         const struct saved_question *asked, int step);
