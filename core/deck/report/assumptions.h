/* What an answer about a deck takes for granted, in short phrases. */
#pragma once

#include "core/deck/model/effect.h"
#include "core/deck/rows/read.h"

/* Adds the hand, the mulligan and what is set aside. */
void deck_assume_setup(const struct deck *deck, struct strings *phrases);
/* Adds a phrase for each name in the question that is both a card and a tag of other cards. */
void deck_assume_names(const struct deck *deck, const struct deck_question *question,
                       struct strings *phrases);
/* Adds both of those, the draws, the effects that are played (`effects` may be NULL), the Basics
 * that were recognised by name, and any caution about tags. */
void deck_assume_all(const struct saved_deck *saved, const struct deck_question *question,
                     const struct effects *effects, struct strings *phrases);
/* Adds "Comfey in the opening hand", with the condition if there is one. */
void deck_question_describe(const struct deck_question *question, const struct deck_setup *setup,
                            struct strbuf *out);
