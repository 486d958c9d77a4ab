/* Answers a pity question: in fractions where they are affordable, otherwise numerically. */
#pragma once

#include "core/base/number.h"
#include "core/loot/model/pity_curve.h"
#include "core/loot/rows/pity_rows.h"

enum { PITY_LEVELS = 3 };
extern const int pity_levels[PITY_LEVELS]; /* 50, 90 and 99 percent */

struct pity_answer {
    struct number mean;         /* pulls to get all the copies */
    struct number rate;         /* copies per pull, in the long run */
    struct number hit_rate;     /* the same for hits, featured or not */
    struct number chance;       /* within the question's pulls, if it has any */
    int64_t tries[PITY_LEVELS]; /* pulls to be that sure */
    int64_t worst;              /* the most pulls that it can take; 0 if there is no such number */
    struct pity_curve *curve;
};

/* Release `out` with pity_answer_free(), whether this works or not. */
bool pity_solve(const struct pity_question *question, const struct cancel *cancel,
                struct pity_answer *out, struct error *error);
void pity_answer_free(struct pity_answer *answer);
