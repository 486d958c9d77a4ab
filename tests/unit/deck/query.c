#include "core/deck/model/exact.h"
#include "core/deck/model/names.h"
#include "tests/unit/deck/support.h"

static const struct section *sample(void)
{
    return section_of("game = pokemon\nsize = 60\n"
                      "card = Flabébé | copies 4 | tag basic\n"
                      "card = Nest Ball | copies 3 | tag ball\n"
                      "card = Boss's Orders | copies 2\n"
                      "card = Lock and \"Key\" | copies 2\n"
                      "card = キュワワー | copies 4 | tag Basic\n"
                      "card = hand\n");
}

static void assert_same(const char *one, const char *other)
{
    if (!mpq_equal(exact_chance(sample(), ASK(one, ON_TURN(2))),
                   exact_chance(sample(), ASK(other, ON_TURN(2)))))
        FAIL_TEST("%s differs from %s", one, other);
}

static struct error refusal(const struct section *section, struct deck_question question)
{
    struct deck_plan plan;
    struct error error;
    bool planned = deck_plan_make(&saved_deck_of(section)->deck, &question, &plan, &error);
    struct deck_budget budget = {DECK_BUDGET, NULL};
    mpq_t chance;
    mpq_init(chance);
    bool solved = planned && deck_exact(&plan, &budget, chance, &error);
    mpq_clear(chance);
    deck_plan_free(&plan);
    REQUIRE(!solved);
    return error;
}

TEST(names_are_read_as_people_type_them)
{
    assert_same("FLABEBE", "Flabébé");
    assert_same("nest  ball AND boss’s orders", "\"Nest Ball\" and “Boss's Orders”");
    assert_same("\"Lock and \\\"Key\\\"\" ≥ ２", "\"Boss's Orders\" == 2");
    assert_same("キュワワー", "flabebe");
    assert_same("hand(hand)", "hand(hand > 0)");
}

TEST(not_binds_before_and_before_or)
{
    assert_same("not ball >= 2 and flabebe or hand", "((ball < 2) and flabebe) or hand");
    assert_same("\"Nest Ball\" + ball >= 2", "ball >= 2");
    assert_same("hand(ball) + hand(basic) = 3", "hand(ball + basic = 3)");
}

TEST(a_mistake_is_placed_by_its_column)
{
    static const struct {
        const char *text, *cause;
        int column;
    } cases[] = {
        {"", "expected a card or a tag at the end", 1},
        {"キュワワー and Nest Bal", "did you mean \"Nest Ball\"?", 11},
        {"ball and", "expected a card or a tag", 9},
        {"ball >= two", "two", 9},
        {"ball >= -1", "-1", 9},
        {"(ball or basic", "expected ')'", 15},
        {"ball)", "closes nothing", 5},
        {"ball or \"Nest", "never closed", 9},
        {"ball \"Nest Ball\"", "expected 'and' or 'or'", 6},
        {"each(ball basic", "no card or tag", 6},
        {"each(ball > 1)", "expected ',' or ')'", 11},
        {"prize(ball)", "is not one of", 1},
        {"each(prized(ball), basic)", "not prized()", 6},
        {"2 ball", "a count follows its name", 1},
        {"basic && 2 <= ball", "a count follows its name", 10},
        {"hand(ball) + basic", "different places", 14},
        {"hand(ball and prized(ball))", "only the hand", 15},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error = refusal(sample(), ASK(cases[i].text));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(error.column, cases[i].column);
    }
}

TEST(an_impossible_game_is_a_clear_error)
{
    static const struct {
        const char *rows, *given, *cause;
    } cases[] = {
        {"size = 5\n", NULL, "a hand of 7 is larger than the deck of 5"},
        {"size = 7\n", NULL, "cannot draw 1 card"},
        {"size = 60\n", "A > 1", "the condition never holds"},
        {"size = 60\n", "prized(A)", "no cards are set aside"},
        {"size = 60\ngame = pokemon\n", NULL, "no card is tagged basic"},
        {"size = 10\ngame = pokemon\n", NULL, "too small for a hand of 7 and 6 prizes"},
        {"size = 10\ngame = lorcana\nkeep = A\n", NULL, "too small to replace"},
        {"size = 60\ngame = lorcana\nkeep = A\nmulligans = 2\n", NULL, "at most 1 mulligan"},
        {"size = 60\ngame = onepiece\nkeep = life(A)\n", NULL, "keep rule: only the hand"},
        {"size = 60\ngame = magic\nkeep = karsten\n", NULL, "no card is tagged land"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct deck_question question = {
            .ask = "A", cases[i].given, {.moment = AT_DRAW, .number = 1}};
        assert_contains(refusal(section_of("card = A\n%s", cases[i].rows), question).message,
                        cases[i].cause);
    }
}

static const char *repeated(const char *part, int times, const char *end)
{
    struct strbuf text = {0};
    strbuf_add_repeated(&text, part, times);
    strbuf_add(&text, end);
    return sandbox_keep(strbuf_take(&text));
}

TEST(a_question_past_the_limits_is_refused)
{
    assert_contains(refusal(sample(), ASK(repeated("(", 65, "ball"))).message, "64 deep");
    assert_contains(refusal(sample(), ASK(repeated("ball or ", 1100, "ball"))).message,
                    "2000 steps");
    assert_contains(refusal(sample(), ASK(repeated("ball + ", 3000, "ball"))).message,
                    "bytes long");
    struct strbuf rows = {0}, ask = {0};
    for (int card = 0; card < 64; card++) {
        strbuf_addf(&rows, "card = c%d\n", card);
        strbuf_addf(&ask, "%sc%d", card ? " or " : "", card);
    }
    assert_contains(refusal(section_of("%s", rows.data), ASK(ask.data)).message, "63 kinds");
    strbuf_free(&rows);
    strbuf_free(&ask);
}

static void assert_completes(const char *text, size_t start, const char *expected)
{
    struct strings choices = {0};
    struct strbuf all = {0};
    assert_int_equal(deck_names_complete(&saved_deck_of(sample())->deck, text, &choices), start);
    ARRAY_EACH (choice, choices)
        strbuf_addf(&all, "%s;", *choice);
    assert_string_equal(strbuf_text(&all), expected);
    strings_free(&choices);
    strbuf_free(&all);
}

TEST(names_are_completed_and_quoted)
{
    assert_completes("basic and fla", 10, "Flabébé;");
    assert_completes("bal", 0, "ball;\"Nest Ball\";");
    assert_completes("hand(nest b", 5, "\"Nest Ball\";");
    assert_completes("not \"Lock a", 4, "\"Lock and \\\"Key\\\"\";");
    assert_completes("ball >= 1", 9, "");
}
