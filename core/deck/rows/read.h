/* From a [deck] section to a deck and its saved questions. docs/settings.md lists the rows. */
#pragma once

#include "core/deck/model/deck.h"
#include "core/workspace/document.h"

enum { DECK_MOST_ROWS = 4 * DECK_MOST_CARDS };

struct saved_question {
    const char *name;
    struct deck_question question;
    size_t row;
};

/* The cards on which an importer, and not the user, had the last word about one tag. */
struct tag_guesses {
    char *tag;                       /* folded */
    deck_card_list inferred, unsure; /* in rising order */
};

/* Release with saved_deck_free(), whether it was read or not. */
struct saved_deck {
    struct section *section; /* a reference; the questions borrow their text from it */
    struct deck deck;
    ARRAY(struct saved_question) questions;
    ARRAY(struct tag_guesses) guesses;
};

/* Fails with the first mistake, having read the other rows. Expressions are not parsed until they
 * are planned. */
bool deck_read(const struct section *section, struct saved_deck *saved, struct error *error);
/* The same, but never fails: a row with a mistake is left out, and added to `problems` with its
 * index, as are warnings about the rows. `problems` may be NULL. */
void deck_read_leniently(const struct section *section, struct saved_deck *saved,
                         struct problems *problems);
/* The same for a draft that is still to be edited: it reads a copy. */
void deck_read_draft(const struct section *draft, struct saved_deck *saved,
                     struct problems *problems);
void saved_deck_free(struct saved_deck *saved);

/* The game that the section states; NULL if it states none that is known. */
const struct deck_game *deck_game_of(const struct section *section);

/* The saved question of that name, whatever its case; or NULL, suggesting the nearest. */
const struct saved_question *saved_deck_question(const struct saved_deck *saved, const char *name,
                                                 struct error *error);
/* NULL if nothing was guessed about that tag. */
const struct tag_guesses *saved_deck_guesses(const struct saved_deck *saved,
                                             const char *folded_tag);

/* The copies that a `card` or `seen` row states, or 1 if it states none. */
bool deck_row_copies(const struct row *row, int *copies, struct error *error);
/* Lays the row's deck_question_fields over the question, which borrows their text. */
void deck_question_override(struct deck_question *question, const struct row *row);
