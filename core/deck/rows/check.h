/* What is wrong with a deck, or may be. */
#pragma once

#include "core/deck/rows/read.h"

/* Warns of a size that the game does not allow, and of rules that it has no use for. */
void deck_check_list(const struct saved_deck *saved, struct problems *problems);
/* Adds every problem of the deck at `index`, or of all of them for EVERY_SECTION. */
void deck_check(const struct document *document, int index, struct problems *problems);

/* The row that holds the expression which the error points into: `asked`, which may be NULL, or one
 * of the deck's rules. NULL if none does. */
const struct row *deck_row_to_blame(const struct saved_deck *saved,
                                    const struct saved_question *asked, const struct error *error);

struct deck_mistake {
    const char *text;      /* the expression to blame; NULL if none is */
    const struct row *row; /* that holds it; NULL if it was not saved */
};

/* For a question that could not be planned: which of its expressions, or of the deck's rules, the
 * error's column refers to. */
struct deck_mistake deck_find_mistake(const struct saved_deck *saved,
                                      const struct deck_question *question);

/* Puts the error's column, if it has one, into its message. */
void deck_name_column(struct error *error);

/* Adds a caution for each tag that the question or the set-up relies on, and that the user has yet
 * to confirm. `question` may be NULL. */
void deck_cautions(const struct saved_deck *saved, const struct deck_question *question,
                   struct strings *cautions);
