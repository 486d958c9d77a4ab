#include "core/deck/sim/rules.h"
#include "tests/support/sim_games.h"

enum { KERNEL_TRIALS = 400000, SCALAR_TRIALS = 30000 };

TEST(pokemon_hands_are_redealt_until_they_have_a_basic)
{
    const char *cards = "4 Comfey basic; 7 Other basic; 1 Sableye basic; 4 Ball";
    assert_simulates(MODEL("pokemon", 60, cards, .question.ask = "Comfey"), KERNEL_TRIALS,
                     17710.0 / 35879);
    assert_simulates(
        MODEL("pokemon", 60, cards, .question = {.ask = "Ball", NULL, {.moment = AT_TURN, 1}}),
        KERNEL_TRIALS, 80458877.0 / 188257113);
    assert_simulates(MODEL("pokemon", 60, cards, .question.ask = "prized(Sableye)"), KERNEL_TRIALS,
                     4053339.0 / 41834914);
}

TEST(conditions_and_each_are_dealt)
{
    assert_simulates(MODEL(NULL, 60, "4 A", .question = {.ask = "A >= 2", "A"}), KERNEL_TRIALS,
                     2202.0 / 13915);
    assert_simulates(MODEL("yugioh", 40, "3 P a; 3 Q b; 3 R a b", .question.ask = "each(a, b)"),
                     KERNEL_TRIALS, 4917.0 / 18278);
}

TEST(a_deal_too_long_for_the_kernels_is_dealt_card_by_card)
{
    assert_simulates(
        MODEL(NULL, 1030, "1 A", .question = {.ask = "A", NULL, {.moment = AT_DRAW, 508}}), 2000,
        0.5);
}

TEST(every_kind_of_mulligan_is_dealt)
{
    static const double london[] = {0.6394, 0.7835, 0.8700},
                        pocket[] = {0.513702, 0.590643, 0.490411};
    for (int i = 0; i < 3; i++) {
        assert_simulates(MODEL("magic", 60, "4 A", .question.ask = "A", .keep = "A",
                               .mulligans = i + 1,
                               .bottoming = i % 2 ? BOTTOM_LIKELIEST : BOTTOM_BY_NEED),
                         SCALAR_TRIALS, london[i]);
        assert_simulates(MODEL("pocket", 20, "2 A basic; 4 B basic", .question.ask = "A",
                               .method = (enum deck_method)i),
                         2 * SCALAR_TRIALS, pocket[i]);
    }
    assert_simulates(MODEL("lorcana", 60, "4 A", .question.ask = "A", .keep = "A"), SCALAR_TRIALS,
                     0.665354);
    assert_simulates(MODEL("onepiece", 50, "4 A", .question.ask = "A", .keep = "A"), SCALAR_TRIALS,
                     0.581442);
}

TEST(karstens_policy_gives_his_table)
{
    for (int bottoming = BOTTOM_LIKELIEST; bottoming <= BOTTOM_BY_NEED; bottoming++)
        assert_simulates(
            MODEL("magic", 60, "21 Island land; 4 Waste land",
                  .question = {.ask = "Island >= 2", "land >= 2", {.moment = AT_TURN, 2}},
                  .keep = DECK_KARSTEN, .bottom = DECK_KARSTEN, .mulligans = 3,
                  .bottoming = (enum bottoming)bottoming),
            SCALAR_TRIALS, 0.92896);
}

static struct tally play_start(const struct trial_model *model, const struct kernel *kernel,
                               uint8_t *outcomes, size_t attempts)
{
    struct block block = {.attempts = attempts};
    block.outcomes = outcomes;
    stream_start(&block.stream, kernel, 3, 11);
    model->play(model, &block);
    return block.tally;
}

TEST(every_kernel_gives_the_scalar_dealers_outcomes)
{
    const struct kernel *kernels[KERNEL_MOST];
    size_t kernel_count = kernels_usable(kernels), vectorised = 0;
    uint64_t random = 7;
    for (int round = 0; round < 120; round++) {
        struct game_case description = game_random(&random);
        if (round % 3 == 0) /* a large deck has many numbers refused */
            description.size = 1500;
        description.keep = NULL;
        description.effects = round % 4 ? NULL : "D: dig 4 take 2; B: search y, once; A: draw 3";
        const struct trial_model *model = game_make(&description)->model;
        vectorised += ((const struct deck_rules *)model)->program != NULL;
        uint8_t expected[2 * DEAL_TILE], actual[sizeof expected];
        struct tally scalar = play_start(model, kernels[0], expected, sizeof expected);
        for (size_t k = 1; k < kernel_count; k++) {
            struct tally tally = play_start(model, kernels[k], actual, sizeof actual);
            assert_memory_equal(actual, expected, sizeof expected);
            assert_memory_equal(&tally, &scalar, sizeof tally);
        }
    }
    assert_true(vectorised > 100);
}
