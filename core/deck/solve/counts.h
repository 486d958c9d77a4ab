/* Questions about one set of cards, which need no expression. None of them plays effects. */
#pragma once

#include "core/deck/solve/solve.h"

/* `base` is a plan with no `ask`, and `set` is as from deck_new_set(). The caller frees the number.
 */

/* The chance of `least` or more of them in the zone. */
bool deck_solve_at_least(const struct deck_solver *solver, const struct deck_plan *base,
                         const bool *set, enum deck_zone zone, int least, struct number *chance,
                         struct error *error);
/* The chance that the hand has one of them, and no other Basic. */
bool deck_solve_forced(const struct deck_solver *solver, const struct deck_plan *base,
                       const bool *set, struct number *chance, struct error *error);

/* Release with deck_spread_free(), whether it was solved or not. */
struct deck_spread {
    int first;                     /* the lowest count listed: 0, unless the range is very long */
    bool whole;                    /* every possible count is listed */
    ARRAY(struct number) at_least; /* from `first`, to one past the last count listed */
};

/* The distribution of a count such as "land" or "prized(basic)", under the question's condition and
 * at its time. The question's `ask` is not used. */
bool deck_solve_spread(const struct deck_solver *solver, const struct deck_question *question,
                       const char *count, struct deck_spread *out, struct error *error);
void deck_spread_free(struct deck_spread *spread);
