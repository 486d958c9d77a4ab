/* Values of ε as people type them, step through them and read them. */
#pragma once

#include "core/base/error.h"
#include "core/speed/model/landmarks.h"

enum { SPEED_MOST_STEPS = 1000 };

/* In place of a range: the one that there would be anyway. */
#define SPEED_AUTO "auto"

/* `count` values of ε, in equal steps. */
struct speed_sweep_range {
    double from, to;
    int count;
    bool logarithmic; /* in equal ratios instead, rounded to three digits */
};

/* A finite number, 0 or more. */
bool speed_parse_epsilon(const char *text, double *out, struct error *error);
/* FROM:TO:COUNT, or FROM:TO:COUNT:log. */
bool speed_parse_sweep(const char *text, struct speed_sweep_range *out, struct error *error);

void speed_format_sweep(const struct speed_sweep_range *range, struct strbuf *out);

/* 64 values over the stretch in which the equilibrium changes. */
struct speed_sweep_range speed_usual_sweep(const struct speed_landmarks *landmarks,
                                           enum speed_model model);
/* The step whose value is nearest. */
int speed_sweep_step(const struct speed_sweep_range *range, double epsilon);
/* The value of one step, without the dust of binary arithmetic. */
double speed_sweep_epsilon(const struct speed_sweep_range *range, int step);
/* ε or a share after that many nudges, each a round number of at most a twentieth of `typical`.
 * Never below 0. */
double speed_nudged(double value, double typical, int nudges);
