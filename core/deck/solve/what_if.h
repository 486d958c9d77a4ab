/* A question's answer with more or fewer copies of a card, in a deck of the same size. */
#pragma once

#include "core/deck/solve/solve.h"

struct what_if_request {
    const char *cards;   /* a card or a tag */
    const char *instead; /* what takes their place, and gives way to them; NULL for cards that
                            neither the question nor the set-up cares about */
    int most;            /* copies to go up to; 0 to have it chosen */
    mpq_srcptr target;   /* or NULL */
};

struct what_if_point {
    int copies;
    bool solved; /* not if the deck cannot be dealt, or the condition never holds */
    struct number chance;
};

/* Release with what_if_free(), whether it was solved or not. */
struct what_if {
    int copies;        /* as the deck is */
    int room;          /* the most that would fit */
    const char *grown; /* the card that gets the extra copies, if there was a choice; else NULL */
    struct number now;
    ARRAY(struct what_if_point) points; /* every count, or in a long range evenly spaced ones */
    struct what_if_point fewest;        /* that reach the target; not `solved` if none do */
};

bool what_if_solve(const struct deck_solver *solver, const struct deck_question *question,
                   const struct what_if_request *request, struct what_if *out, struct error *error);
void what_if_free(struct what_if *what_if);

/* A deck with its own counts, which borrows everything else from the original. Release it with
 * ARRAY_FREE(variant.cards) alone. */
struct deck deck_variant(const struct deck *deck);
/* The count of the card with that index, or of the blanks for -1. */
int *deck_copies_of(struct deck *deck, int card);
/* Whether the card has an effect that is played for this plan. */
bool deck_card_is_played(const struct deck_solver *solver, const struct deck_plan *plan, int card);
