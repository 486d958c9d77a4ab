#include "core/deck/model/bottom.h"
#include "core/deck/model/luck.h"
#include "core/deck/solve/what_if.h"
#include "tests/unit/deck/support.h"

TEST(the_card_bottomed_is_the_one_missed_least)
{
    const struct section *deck = section_of("game = magic\nsize = 60\nkeep = A\n"
                                            "card = A | copies 2\ncard = B | copies 30\n");
    const struct deck_plan *plan = plan_of(deck, ASK("A >= 1 and B >= 6", ON_TURN(3)));
    int a = plan->card_groups.items[0], b = plan->card_groups.items[1];
    int hand[DECK_MOST_GROUPS] = {0}, kept[DECK_MOST_GROUPS];
    hand[a] = 1;
    hand[b] = 6;
    REQUIRE(deck_bottom(plan, hand, 1, NULL, kept, NULL));
    assert_true(kept[a] == 1 && kept[b] == 5);
}

/* With so many answers sharing the budget, even this one is past its part. */
TEST(a_question_past_the_budget_is_simulated_and_marked)
{
    const struct section *deck = section_of(
        "game = lorcana\nsize = 60\nkeep = a or b\ncard = a | copies 9\ncard = b | copies 9\n"
        "card = c | copies 9\ncard = d | copies 9\ncard = e | copies 9\n");
    struct deck_question question = ASK("each(a, b, c, d, e)", ON_TURN(3));
    struct deck_solver solver = {.deck = &saved_deck_of(deck)->deck, .answers = 100000};
    struct number chance;
    struct error error;
    assert_ok(deck_solve(&solver, &question, &chance, &error), error);
    assert_true(chance.method == METHOD_SIMULATED && !chance.exact);
    assert_near(chance.value, rational_to_double(exact_chance(deck, question)),
                2 * (chance.high - chance.low));
}

TEST(a_cancelled_question_is_not_simulated_instead)
{
    struct cancel cancel = {0};
    cancel_request(&cancel);
    struct deck_solver solver = {.deck = &saved_deck_of(section_of("size = 9\ncard = a\n"))->deck,
                                 .cancel = &cancel};
    struct number chance;
    struct error error;
    assert_false(deck_solve(&solver, &ASK("a"), &chance, &error));
    assert_string_equal(error.message, "cancelled");
}

static int fewest_copies(const struct section *deck, const char *ask, unsigned long percent)
{
    mpq_t target;
    mpq_init(target);
    mpq_set_ui(target, percent, 100);
    mpq_canonicalize(target);
    struct what_if what_if;
    struct error error;
    assert_ok(what_if_solve(&(struct deck_solver){.deck = &saved_deck_of(deck)->deck}, &ASK(ask),
                            &(struct what_if_request){.cards = "a", .target = target}, &what_if,
                            &error),
              error);
    int copies = what_if.fewest.solved ? what_if.fewest.copies : -1;
    what_if_free(&what_if);
    mpq_clear(target);
    return copies;
}

TEST(the_fewest_copies_are_found_in_any_range)
{
    /* One card of 10,000 is an `a` as often as they make up the deck. */
    assert_int_equal(fewest_copies(section_of("size = 10000\nhand = 1\ncard = a\n"), "a", 37),
                     3700);
    /* Exactly one of two cards from ten: 2k(10 - k)/90, which peaks at 5/9 and falls again. */
    const struct section *small = section_of("size = 10\nhand = 2\ncard = a\n");
    assert_int_equal(fewest_copies(small, "a = 1", 50), 4);
    assert_int_equal(fewest_copies(small, "a = 1", 56), -1);
}

TEST(luck_is_binomial)
{
    mpq_t third;
    mpq_init(third);
    mpq_set_ui(third, 1, 3);
    struct number chance = number_exact(third), odds = deck_luck(&chance, 4, 0, 1);
    assert_fraction(odds.exact, "16/27");
    number_free(&odds);
    number_free(&chance);

    /* Of an odd number of even chances, fewer than half succeed half the time. */
    mpq_set_ui(third, 1, 2);
    chance = number_exact(third);
    odds = deck_luck(&chance, 999999, 0, 499999);
    assert_true(odds.method == METHOD_NUMERICAL);
    assert_near(odds.value, 0.5, 1e-12);
    assert_true(deck_luck(&chance, 999999, 0, 3).value > 0);
    number_free(&chance);
    mpq_clear(third);
}
