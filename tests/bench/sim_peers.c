/* The peers get their best settings, whatever the rest is built with. */
#define HAVE_INLINE
#ifndef __clang__
#pragma GCC optimize("O3")
#endif

#include "tests/bench/sim_peers.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>

enum { DECK = 60 };

int64_t peer_shuffle(int cards, int64_t hands)
{
    gsl_rng *generator = gsl_rng_alloc(gsl_rng_taus2);
    int deck[DECK];
    for (int i = 0; i < DECK; i++)
        deck[i] = i;
    int64_t hits = 0;
    for (int64_t hand = 0; hand < hands; hand++) {
        int held = 0;
        for (int i = 0; i < cards; i++) {
            int other = i + (int)gsl_rng_uniform_int(generator, DECK - i), card = deck[other];
            deck[other] = deck[i];
            deck[i] = card;
            held |= card < 4;
        }
        hits += held;
    }
    gsl_rng_free(generator);
    return hits;
}

int64_t peer_pick(const double *weights, int count, int64_t picks)
{
    gsl_rng *generator = gsl_rng_alloc(gsl_rng_taus2);
    gsl_ran_discrete_t *table = gsl_ran_discrete_preproc(count, weights);
    int64_t hits = 0;
    for (int64_t i = 0; i < picks; i++)
        hits += gsl_ran_discrete(generator, table) == 0;
    gsl_ran_discrete_free(table);
    gsl_rng_free(generator);
    return hits;
}
