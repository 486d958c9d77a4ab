/* The speed game in a player's words. Each function adds to `out`. */
#pragma once

#include "core/speed/model/spending.h"
#include "core/speed/rows/scenario.h"

/* A share to a hundredth of a percent, and an amount to two decimals: no solver's dust. */
double speed_rounded_share(double share);
double speed_rounded_amount(double amount);

/* "63.9%". */
void speed_say_share(double share, struct strbuf *out);
/* "102", or "102 Scarf". */
void speed_say_class(const struct speed_class *class, struct strbuf *out);
/* Its commonest species, at most `most` of them: "Garchomp, Gliscor and 2 more". May be nothing. */
void speed_say_species(const struct speed_population *population, const struct speed_class *class,
                       size_t most, struct strbuf *out);
/* "32", "32+", "0-" or "252+". */
void speed_say_option(const struct speed_option *option, struct strbuf *out);
/* "1 point" or "252 EVs". */
void speed_say_amount(const struct speed_rules *rules, int amount, struct strbuf *out);
/* A line for each nature: "32 points, neutral: 12% run it, speed 154, outspeeds 70%". */
void speed_say_investment(const struct speed_game *game, const struct speed_class *class,
                          int points, const double *p, const double *wins, struct strbuf *out);
/* "18.06 points on average; 20.1% buy none, 9.9% buy all". */
void speed_say_spending(const struct speed_rules *rules, const struct speed_spending *spending,
                        struct strbuf *out);
/* "A point must overtake 0.8% more of the field to pay (ε 0.008)." */
void speed_say_epsilon(const struct speed_rules *rules, double epsilon, struct strbuf *out);
/* "max entropy, exploitable by 2e-08", or "players model, gap 3e-16". */
void speed_say_method(const struct speed_rules *rules, const struct speed_equilibrium *equilibrium,
                      struct strbuf *out);
/* "Garchomp (base 102) with a Scarf takes another 10% of the field". */
void speed_say_popular(const struct speed_popular *popular, struct strbuf *out);
