/* A question in the words that its answer uses: an expression, and then in any order
 *
 *   by turn N    going first | going second    after N draws    in the opening hand
 *   with N extra cards    given EXPRESSION
 *
 * Text that is an expression as it stands, such as a card named Turn 2, is read as one. */
#pragma once

#include "core/deck/model/deck.h"

/* Release with deck_phrase_free(), whether it was read or not. */
struct deck_phrase {
    char *ask, *given; /* the latter may be NULL */
    bool timed;        /* whether it names a moment */
    struct deck_timing timing;
};

/* Whether any of those words are in it. */
bool deck_phrase_has_clause(const char *text);
/* Checks the expressions too. An error has the column of the mistake in the whole text. */
bool deck_phrase_parse(const struct deck *deck, const char *text, struct deck_phrase *phrase,
                       struct error *error);
void deck_phrase_free(struct deck_phrase *phrase);
