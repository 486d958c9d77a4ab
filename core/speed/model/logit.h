/* The logit equilibrium at temperature τ, as equations in W.
 *
 * Each class plays an option with probability proportional to exp((W(speed) - ε·paid) / τ). That
 * puts a share g(i) of the field at speed number i, and W must agree with it:
 *
 *     W(i) - W(i+1) + (g(i) + g(i+1)) / 2 = 0,   with W = 1 and g = 0 past the fastest
 *
 * Written as differences, the equations tie together only speeds that one class can reach, so their
 * Jacobian is banded. Counted from the fastest down, every trailing block of it is regular, so it
 * needs no pivoting; docs/mathematics/speed.md says why. */
#pragma once

#include "core/speed/model/band.h"
#include "core/speed/model/game.h"

struct logit_play;

struct logit {
    const struct speed_game *game;
    int size;      /* the number of speeds */
    double *costs; /* ε·paid, for each option */

    /* As of the last logit_respond(). */
    double tau;
    struct logit_play *plays; /* each class's start where its options do */
    size_t *play_counts;
    double *shares;    /* g */
    double *residuals; /* the left side of each equation */

    /* Room to work in. */
    double *mix;
    struct band jacobian;
};

struct logit logit_new(const struct speed_game *game, double epsilon);
void logit_free(struct logit *logit);

/* Lets every class respond to `wins`. Returns how far they are from the W that results, as a root
 * mean square. */
double logit_respond(struct logit *logit, const double *wins, double tau);
/* The last response, which the caller frees. */
double *logit_strategy(const struct logit *logit);
/* At the last response: the Newton step that would clear the residuals, and dW/dτ along the path of
 * solutions. False if rounding has made the Jacobian singular. */
bool logit_directions(struct logit *logit, double *step, double *tangent);
/* How far down from the last response's τ the tangent can be trusted. The path bends sharply where
 * an option comes into play, and Newton's method cannot find its way back from beyond the bend. */
double logit_tangent_limit(const struct logit *logit, const double *wins, const double *tangent);
