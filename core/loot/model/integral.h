/* Integrals from 0 to infinity of functions that are smooth in log t and that change little below
 * t = 1: the trapezoid rule in u, where t = exp(u − e^−u). The error falls exponentially with the
 * step (Takahasi and Mori's double-exponential rule). */
#pragma once

#include <math.h>
#include <stdbool.h>

#define INTEGRAL_STEP 0.15 /* gives full precision for a sum of exponentials */

struct integral_node {
    double at, width;
};

/* Sum f(at) × width from index 0, until `at` is over 1 and the terms no longer matter. */
static inline struct integral_node integral_node(int index, double step)
{
    double u = -3.7 + index * step, at = exp(u - exp(-u));
    return (struct integral_node){at, at * (1 + exp(-u)) * step};
}

/* Adds a term to a sum, and returns whether it mattered. */
static inline bool integral_add(double *sum, double term)
{
    *sum += term;
    return term > *sum * 1e-17;
}
