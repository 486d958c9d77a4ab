/* What is wrong with a deck, or may be. */
#pragma once

#include "core/deck/rows/read.h"

/* Reads the section leniently, and adds the problems that can be found without planning. */
void deck_check_rows(const struct section *section, struct saved_deck *saved,
                     struct problems *problems);
/* Adds every problem of the deck at `index`, or of all of them for EVERY_SECTION. */
void deck_check(const struct document *document, int index, struct problems *problems);

/* Basic lands, Basic Energy, and the cards whose own text lifts the limit on copies. */
bool deck_card_has_no_limit(const struct deck_card *card);

/* The row that holds the expression which the error points into: `asked`, which may be NULL, or one
 * of the deck's rules. NULL if none does. */
const struct row *deck_row_to_blame(const struct saved_deck *saved,
                                    const struct saved_question *asked, const struct error *error);

/* Puts the error's column, if it has one, into its message. */
void deck_name_column(struct error *error);

/* Adds a caution for each tag that the question or the set-up relies on, and that the user has yet
 * to confirm. `question` may be NULL. */
void deck_cautions(const struct saved_deck *saved, const struct deck_question *question,
                   struct strings *cautions);
/* Whether the answer may change once more is known of the cards. */
bool deck_rests_on_unknown(const struct saved_deck *saved, const struct deck_question *question);
/* The cautions whatever is asked: the game's own tag is best settled before it matters. */
void deck_usual_cautions(const struct saved_deck *saved, struct strings *cautions);
