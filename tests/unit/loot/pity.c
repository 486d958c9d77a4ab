#include "core/loot/solve/pity_solve.h"
#include "tests/support/test.h"

struct player {
    int64_t misses, copies;
    bool lost;
};

/* Walks every way that `pulls` more pulls can go. */
static double brute_chance(const struct pity *pity, struct player player, int pulls)
{
    if (player.copies == pity->copies || pulls == 0)
        return player.copies == pity->copies;
    double rate = mpq_get_d(pity->rate), featured = player.lost ? 1 : mpq_get_d(pity->featured);
    for (int64_t pull = pity->soft; pity->soft && pull <= player.misses + 1; pull++)
        rate += mpq_get_d(pity->step);
    if (rate > 1 || player.misses + 1 == pity->hard)
        rate = 1;
    const struct player next[] = {{player.misses + 1, player.copies, player.lost},
                                  {0, player.copies + 1, false},
                                  {0, player.copies, pity->guarantee}};
    const double chances[] = {1 - rate, rate * featured, rate * (1 - featured)};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(next); i++)
        sum += chances[i] > 0 ? chances[i] * brute_chance(pity, next[i], pulls - 1) : 0;
    return sum;
}

static void random_pity(uint64_t *seed, struct pity *pity)
{
    mpq_set_ui(pity->rate, test_random(seed, 8), 7);
    mpq_set_ui(pity->featured, test_random(seed, 6), 5);
    pity->soft = test_random(seed, 4);
    mpq_set_ui(pity->step, pity->soft ? test_random(seed, 3) : 0, 11);
    mpq_canonicalize(pity->rate);
    mpq_canonicalize(pity->featured);
    mpq_canonicalize(pity->step);
    pity->hard = test_random(seed, 2) ? test_random(seed, 6) : 0;
    pity->guarantee = test_random(seed, 2);
    pity->lost = pity->guarantee && test_random(seed, 2);
    pity->copies = 1 + test_random(seed, 3);
    pity->from = test_random(seed, 3);
}

static void compare_with_brute_force(const struct banner *banner)
{
    const struct pity *pity = &banner_question(banner)->pity;
    struct pity_answer answer;
    struct error error;
    assert_ok(pity_solve(banner, false, NULL, &answer, &error), error);
    mpq_t exact;
    mpq_init(exact);
    for (int pulls = 0; pulls <= 7; pulls++) {
        double expected = brute_chance(pity, (struct player){pity->from, 0, pity->lost}, pulls);
        REQUIRE(pity_exact_chance(pity, pulls, exact));
        assert_near(mpq_get_d(exact), expected, 1e-13);
        assert_near(pity_curve_at(answer.curve, pulls), expected, 1e-13);
        assert_int_equal(answer.worst && pulls >= answer.worst, mpq_cmp_ui(exact, 1, 1) == 0);
        for (int level = 0; level < PITY_LEVELS; level++)
            assert_int_equal(pulls >= answer.tries[level],
                             expected >= pity_levels[level] / 100.0 - 1e-13);
    }
    double mean = 0, left = 1;
    for (int64_t pulls = 1; left > 1e-11; pulls++) {
        mean += left;
        left = 1 - pity_curve_at(answer.curve, pulls);
    }
    assert_near(answer.mean.value, mean, 1e-7);
    mpq_clear(exact);
    pity_answer_free(&answer);
}

TEST(random_pities_agree_with_brute_force)
{
    uint64_t seed = 3;
    struct banner banner = {.count = 1};
    struct pity_question *question = &banner.tiers[0].question;
    pity_question_init(question);
    question->pulls = PITY_MOST_PULLS;
    for (int compared = 0; compared < 400;) {
        random_pity(&seed, &question->pity);
        if (!pity_validate(&question->pity, NULL))
            continue;
        compare_with_brute_force(&banner);
        compared++;
    }
    banner_free(&banner);
}

TEST(a_cancelled_pity_gives_no_answer)
{
    struct cancel cancel = {0};
    cancel_request(&cancel);
    for (int spark = 0; spark < 2; spark++) {
        struct banner banner = {.count = 1};
        struct pity_answer answer;
        pity_question_init(&banner.tiers[0].question);
        banner.tiers[0].question.pity.hard = 10;
        banner.tiers[0].question.pity.spark = spark;
        assert_false(pity_solve(&banner, false, &cancel, &answer, NULL));
        pity_answer_free(&answer);
        banner_free(&banner);
    }
}
