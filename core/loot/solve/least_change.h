/* The least change to some positive numbers that satisfies smooth constraints: it minimises
 * Σ w ln(w/w₀) − w + w₀. docs/mathematics/loot.md gives the method. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/memory.h"

struct constraint {
    bool equality;   /* its residual must be 0; else at least 0 */
    double give;     /* above 0 for one that yields to the others */
    double residual; /* as last measured */
};

struct least_change {
    size_t count;
    const double *start;
    ARRAY(struct constraint) constraints;
    bool winding; /* the numbers that satisfy them may not be one convex region */

    /* Sets the residuals. False ends the search. */
    bool (*measure)(void *context, const double *numbers);
    /* Where it last measured: adds the derivative of each residual by the logarithm of each number,
     * at [constraint × count + number]. */
    void (*differentiate)(void *context, const double *numbers, double *slopes);
    void *context;
    const struct cancel *cancel;
};

/* Searches from `numbers`, and leaves there the answer, or else the best compromise. Returns
 * whether every constraint that does not yield is satisfied. */
bool least_change_solve(struct least_change *problem, double *numbers);
/* The sum of the squares of how far those are from being satisfied. */
double least_change_shortfall(const struct least_change *problem);
