/* Sorting a deck's cards into kinds: the first half of making a rulebook. */
#pragma once

#include "core/deck/sim/play/rulebook.h"

/* What a rulebook is made from. */
struct sources {
    const struct deck *deck;
    const bool *candidates;               /* or NULL */
    ARRAY(const struct effect *) effects; /* of the cards that count, by name */
    struct error *error;
};

/* Fills sources->effects, which the caller frees, and the plan, list, names and evolutions of the
 * rules, whose plan is a copy of the question's. */
bool kinds_sort(struct rulebook *rules, struct sources *sources, const struct effects *effects);

/* These are for afterwards, when no term of those effects can fail or split a kind. */

/* The kinds that a term of the effect matches; all of them, if it is NULL. */
kind_set kinds_matching(const struct rulebook *rules, const struct deck *deck,
                        const struct effect *effect, const char *term);
kind_set kinds_tagged(const struct rulebook *rules, const struct deck *deck, const char *tag);
/* The effect's condition, which the caller frees. */
struct deck_formula kinds_condition(struct rulebook *rules, const struct deck *deck,
                                    const struct effect *effect);
