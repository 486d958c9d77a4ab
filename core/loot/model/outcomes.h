/* The joint distribution of a query's counts, and the arithmetic of such distributions. When the
 * calculation runs out of work, results are empty and mean nothing. */
#pragma once

#include "core/loot/model/calc.h"
#include "core/loot/model/query.h"

/* How the totals are packed into one key: a field of bits for each, which stops at `enough`. */
struct outcome_space {
    struct calc *calc;
    size_t dimensions;
    int64_t enough[LOOT_MOST_COUNTS];
    int shifts[LOOT_MOST_COUNTS + 1];
    double exact_work_left;
    bool transformed; /* by Fourier's method, which loses chances below OUTCOMES_FLOOR */
};

#define OUTCOMES_FLOOR 1e-13

/* All zeros is an empty one. */
struct outcomes {
    size_t count;
    int64_t *keys; /* rising */
    double *chances;
    mpz_ptr ways; /* each chance is its ways over ways[count]; NULL where fractions are too dear */
};

/* One term of a mixture or of a sum. */
struct outcome_part {
    const struct outcomes *outcomes; /* in a mixture, NULL stands for `key` alone */
    int64_t key;
    struct value chance; /* in a mixture */
    int64_t times;       /* in a sum */
};

struct outcome_parts {
    struct outcome_part *items;
    size_t count, capacity;
};

/* Uses up the calculation if the totals do not fit in a key. */
void outcome_space_init(struct outcome_space *space, struct calc *calc,
                        const struct loot_scoring *scoring);
int64_t outcome_key(const struct outcome_space *space, const int64_t *totals);
void outcome_totals(const struct outcome_space *space, int64_t key, int64_t *totals);

void outcomes_free(struct outcomes *outcomes);
/* One of the parts, by their chances, which add up to 1. */
struct outcomes outcomes_mix(struct outcome_space *space, const struct outcome_part *parts,
                             size_t count);
/* The sum of independent draws, so many times from each part. */
struct outcomes outcomes_sum(struct outcome_space *space, const struct outcome_part *parts,
                             size_t count);
/* The sum of a random number of draws. */
struct outcomes outcomes_repeat(struct outcome_space *space, const struct outcomes *outcomes,
                                const struct loot_amount *times);
/* Replaces it by itself with this chance, and nothing otherwise. */
void outcomes_thin(struct outcome_space *space, struct outcomes *outcomes, struct value chance);

/* The chances that the tests fail and that they hold, each with all its digits. */
void outcomes_judge(const struct outcome_space *space, const struct outcomes *outcomes,
                    const struct loot_scoring *scoring, double chances[2]);
