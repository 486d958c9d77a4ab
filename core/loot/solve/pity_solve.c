#include "core/loot/solve/pity_solve.h"

#include <math.h>

const int pity_levels[PITY_LEVELS] = {50, 90, 99};

static struct number number_of(mpq_srcptr value, bool exact)
{
    return exact ? number_exact(value) : number_numerical(rational_to_double(value));
}

/* Waits after the first are alike and independent, so the mean is first + (hits - 1) × later. */
static void solve_means(const struct pity *pity, struct pity_answer *answer)
{
    mpq_t first, later, value;
    mpq_inits(first, later, value, NULL);
    bool exact = pity_exact_wait(pity, 0, later) && pity_exact_wait(pity, pity->from, first);
    if (!exact) {
        mpq_set_d(first, pity_curve_wait(answer->curve, true));
        mpq_set_d(later, pity_curve_wait(answer->curve, false));
    }
    pity_mean_hits(pity, pity->copies, pity->lost, value);
    mpq_mul(value, value, later);
    mpq_sub(value, value, later);
    mpq_add(value, value, first);
    answer->mean = number_of(value, exact);
    pity_mean_hits(pity, 1, false, value);
    mpq_mul(value, value, later);
    mpq_inv(value, value);
    answer->rate = number_of(value, exact);
    mpq_inv(value, later);
    answer->hit_rate = number_of(value, exact);
    mpq_clears(first, later, value, NULL);
}

/* A chance can land exactly on the level, as 50% does after one toss, where rounding could put it
 * on either side. */
static int64_t pulls_to_be_sure(const struct pity *pity, const struct pity_curve *curve,
                                int percent)
{
    double level = percent / 100.0;
    int64_t pulls = pity_curve_reach(curve, level - 1e-12);
    int64_t clearly = pity_curve_reach(curve, level + 1e-12);
    mpq_t chance;
    mpq_init(chance);
    while (pulls < clearly) {
        int64_t middle = pulls + (clearly - pulls) / 2;
        bool reached = pity_exact_chance(pity, middle, chance)
                           ? mpq_cmp_ui(chance, (unsigned long)percent, 100) >= 0
                           : pity_curve_at(curve, middle) >= level - 1e-15;
        if (reached)
            clearly = middle;
        else
            pulls = middle + 1;
    }
    mpq_clear(chance);
    return pulls;
}

static struct number chance_within(const struct pity *pity, const struct pity_curve *curve,
                                   int64_t pulls)
{
    mpq_t chance;
    mpq_init(chance);
    /* What is certain is always exact, so the other branch must stay under 1. */
    struct number number =
        pity_exact_chance(pity, pulls, chance)
            ? number_exact(chance)
            : number_numerical(fmin(pity_curve_at(curve, pulls), nextafter(1, 0)));
    mpq_clear(chance);
    return number;
}

bool pity_solve(const struct pity_question *question, const struct cancel *cancel,
                struct pity_answer *out, struct error *error)
{
    const struct pity *pity = &question->pity;
    *out = (struct pity_answer){.curve = pity_curve_new(pity, question->pulls, cancel, error),
                                .worst = pity_worst_case(pity)};
    if (!out->curve)
        return false;
    solve_means(pity, out);
    for (int level = 0; level < PITY_LEVELS; level++)
        out->tries[level] = pulls_to_be_sure(pity, out->curve, pity_levels[level]);
    if (question->pulls >= 0)
        out->chance = chance_within(pity, out->curve, question->pulls);
    return true;
}

void pity_answer_free(struct pity_answer *answer)
{
    number_free(&answer->mean);
    number_free(&answer->rate);
    number_free(&answer->hit_rate);
    number_free(&answer->chance);
    pity_curve_free(answer->curve);
    answer->curve = NULL;
}
