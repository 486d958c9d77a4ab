/* Values of ε as people type them, step through them and read them. */
#pragma once

#include "core/base/error.h"

enum { SPEED_MOST_STEPS = 1000 };

/* `count` evenly spaced values of ε. */
struct speed_sweep_range {
    double from, to;
    int count;
};

/* A finite number, 0 or more. */
bool speed_parse_epsilon(const char *text, double *out, struct error *error);
/* FROM:TO:COUNT. */
bool speed_parse_sweep(const char *text, struct speed_sweep_range *out, struct error *error);

/* 64 round values from 0 to just past `last`. */
struct speed_sweep_range speed_sweep_up_to(double last);
/* The value of one step, without the dust of binary arithmetic. */
double speed_sweep_epsilon(const struct speed_sweep_range *range, int step);
/* ε or a share after that many nudges, each a round number of at most a twentieth of `typical`.
 * Never below 0. */
double speed_nudged(double value, double typical, int nudges);
