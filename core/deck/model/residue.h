/* What is still open about a question when only some of the groups have been dealt.
 *
 * A residue keeps a count only while some test still waits on it, and so below that test's
 * threshold, and forgets every branch that can no longer matter. Deals with equal residues have the
 * same future, which is what lets them be carried forward as one. A residue is a string, so that it
 * can be a key. */
#pragma once

#include "core/deck/model/formula.h"

enum deck_role { ROLE_GIVEN, ROLE_ASK, ROLE_KEEP, DECK_ROLES };
enum deck_verdict { SETTLED_NO = 'n', SETTLED_YES = 'y', UNSETTLED = '?' };

/* A count that one test or more looks at. */
struct deck_tally {
    enum deck_zone zone;
    deck_groups groups;
    int value;   /* scratch */
    bool needed; /* scratch */
    int to_come; /* the most that the groups not yet dealt can add */
};

/* Three formulas, joined so that they can be judged together. For one thread at a time. */
struct deck_judge {
    ARRAY(struct deck_node) nodes;
    ARRAY(int) node_tallies;
    ARRAY(struct deck_tally) tallies;
    int roots[DECK_ROLES]; /* -1 for a formula that always holds */
    size_t length;         /* of a residue */
    char *residue;         /* the one last made */
};

/* Any of the formulas may be NULL. */
void deck_judge_init(struct deck_judge *judge, const struct deck_formula *const *formulas);
void deck_judge_free(struct deck_judge *judge);

/* Says which groups are still to be dealt after the next call to either function below, and how
 * many cards each zone has room for. */
void deck_judge_expect(struct deck_judge *judge, deck_groups groups, const int *sizes,
                       const int room[DECK_ZONES]);
/* The residue of holding these cards, a count for each group, in the hand; NULL for none. This and
 * the next are valid until either is called again. */
const char *deck_judge_start(struct deck_judge *judge, const int *held);
/* The residue after cards of one group have gone to each zone. */
const char *deck_judge_step(struct deck_judge *judge, const char *residue, int group,
                            const int dealt[DECK_ZONES]);

enum deck_verdict deck_judge_verdict(const struct deck_judge *judge, const char *residue,
                                     enum deck_role role);
