/* Counting the deals that satisfy a question, with no thought of mulligans.
 *
 * The groups are dealt one at a time. A state is a residue of the question and the number of cards
 * that each pile has so far, and holds the number of ways to reach it. */
#pragma once

#include <gmp.h>

#include "core/deck/model/budget.h"
#include "core/deck/model/residue.h"

struct deck_deal {
    const int *sizes; /* of each group, in the pack that is dealt from */
    const int *held;  /* cards of each group that are in the hand beforehand; or NULL */
    int hand, draws, prizes;
};

/* For one thread at a time. */
struct deck_counter {
    struct deck_judge judge;
    int group_count;
    int order[DECK_MOST_GROUPS], order_count; /* the groups that some test looks at */
    bool looks_at[DECK_ZONES];

    /* The last count: of all deals, and of those where `given` holds, by whether `keep` and `ask`
     * do. Piles that the formulas cannot see are left out of both alike. */
    mpz_t total, ways[2][2];
};

/* Any of the formulas may be NULL, which always holds. */
void deck_counter_init(struct deck_counter *counter, int group_count,
                       const struct deck_formula *given, const struct deck_formula *ask,
                       const struct deck_formula *keep);
void deck_counter_free(struct deck_counter *counter);

/* The pack must be large enough. False when the budget stops it. */
bool deck_count(struct deck_counter *counter, const struct deck_deal *deal,
                struct deck_budget *budget);

/* Turns a count into a chance: sum += weight * ways / total. */
void deck_add_share(mpq_ptr sum, mpq_srcptr weight, mpz_srcptr ways, mpz_srcptr total);
