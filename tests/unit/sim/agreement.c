#include "core/deck/exact.h"
#include "tests/support/sim_games.h"

TEST(random_games_agree_with_the_exact_engine)
{
    uint64_t random = 11;
    mpq_t exact;
    mpq_init(exact);
    for (int round = 0; round < 100; round++) {
        struct game_case description = game_random(&random);
        struct game *game = game_make(&description);
        struct error error;
        assert_ok(deck_exact(&game->plan, &(struct deck_budget){DECK_BUDGET, NULL}, exact, &error),
                  error);
        struct run *run =
            run_to_end(game->model, (struct run_settings){.seed = round, .goal.blocks = 2});
        if (!within_five_sigma(run->tally, rational_to_double(exact)))
            FAIL_TEST("round %d, %s, %s: %g, and not %g", round, description.game,
                      description.question.ask, tally_rate(run->tally), rational_to_double(exact));
    }
    mpq_clear(exact);
}

TEST(an_effect_that_cannot_matter_leaves_the_exact_answer)
{
    /* It is played, so that the game goes turn by turn, but no card can be found. */
    uint64_t random = 12;
    mpq_t exact;
    mpq_init(exact);
    for (int round = 0; round < 40; round++) {
        struct game_case description = game_random(&random);
        description.cards = sandbox_keep(xformat("%s; 0 Ghost", description.cards));
        description.effects = "D: search Ghost";
        if (description.mulligans) /* under effects, the player bottoms by a simpler rule */
            description.keep = description.bottom = NULL;
        struct game *game = game_make(&description);
        REQUIRE(deck_exact(&game->plan, &(struct deck_budget){DECK_BUDGET, NULL}, exact, NULL));
        struct run *run =
            run_to_end(game->model, (struct run_settings){.seed = round, .goal.blocks = 2});
        if (!within_five_sigma(run->tally, rational_to_double(exact)))
            FAIL_TEST("round %d, %s: %s", round, description.game, description.question.ask);
    }
    mpq_clear(exact);
}
