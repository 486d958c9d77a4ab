/* Values that were worked out apart from the program. */
#include "core/deck/solve/solve.h"
#include "tests/unit/deck/support.h"

#define assert_percent(chance, percent, tolerance) \
    assert_near(100 * rational_to_double(chance), percent, tolerance)

static const struct section *pokemon_deck(void)
{
    return section_of("game = pokemon\nsize = 60\n"
                      "card = Comfey | copies 4 | tag basic\ncard = Sableye | tag basic\n"
                      "card = Others | copies 7 | tag basic\n"
                      "card = Pass | copies 4\ncard = Roxanne\n");
}

static struct number mulligan_chance(const struct section *section)
{
    struct number number;
    REQUIRE(deck_solve_mulligan(&(struct deck_solver){.deck = &saved_deck_of(section)->deck},
                                &number, NULL));
    return number;
}

TEST(a_raw_hand_is_hypergeometric)
{
    const struct section *deck = section_of("size = 60\ncard = Comfey | copies 4\n");
    assert_fraction(exact_chance(deck, ASK("Comfey")), "38962/97527");
    assert_fraction(exact_chance(deck, ASK("Comfey >= 2", .given = "Comfey")), "2202/13915");
    deck = section_of("size = 1030\nhand = 515\ncard = hit\n");
    assert_fraction(exact_chance(deck, ASK("hit")), "1/2");
}

TEST(the_mulligan_rate_follows_the_number_of_basics)
{
    struct number chance = mulligan_chance(pokemon_deck());
    assert_fraction(chance.exact, "92966/487635");
    number_free(&chance);
    const int basics[] = {1, 4, 8, 16, 20};
    const double percents[] = {88.33, 60.05, 34.64, 9.92, 4.83};
    for (size_t i = 0; i < COUNT_OF(basics); i++) {
        chance = mulligan_chance(
            section_of("game = pokemon\nsize = 60\ncard = A | copies %d | tag basic\n", basics[i]));
        assert_percent(chance.exact, percents[i], 0.005);
        number_free(&chance);
    }
}

TEST(redealing_for_a_basic_changes_every_zone)
{
    const struct section *deck = pokemon_deck();
    assert_fraction(exact_chance(deck, ASK("Comfey")), "17710/35879");
    assert_fraction(exact_chance(deck, ASK("Pass", ON_TURN(1))), "80458877/188257113");
    assert_fraction(exact_chance(deck, ASK("prized(Roxanne)")), "8432059/83669828");
    assert_fraction(exact_chance(deck, ASK("prized(Sableye)")), "4053339/41834914");
    assert_fraction(exact_chance(deck, ASK("Sableye and basic = 1")), "46483/1184007");
    assert_fraction(exact_chance(deck, ASK("hand(Comfey)", ON_TURN(5))), "17710/35879");
}

TEST(overlapping_tags_and_slots_are_told_apart)
{
    const struct section *deck =
        section_of("game = yugioh\nsize = 40\ncard = X | copies 3 | tag a\n"
                   "card = Y | copies 3 | tag b\ncard = Z | copies 3 | tag a | tag b\n");
    assert_fraction(exact_chance(deck, ASK("X")), "667/1976");
    assert_fraction(exact_chance(deck, ASK("X and Y")), "10745/109668");
    assert_fraction(exact_chance(deck, ASK("a and b")), "90469/219336");
    assert_fraction(exact_chance(deck, ASK("each(a, b)")), "4917/18278");
}

TEST(the_first_player_in_magic_skips_a_draw)
{
    const struct section *deck = section_of("game = magic\nsize = 60\ncard = land | copies 24\n");
    assert_fraction(exact_chance(deck, ASK("land >= 4", ON_TURN(4))), "3265655/5168931");
    assert_fraction(exact_chance(deck, ASK("land >= 4", .timing = {AT_TURN, 3, true, 0})),
                    "3265655/5168931");
}

TEST(london_mulligans_dig_for_a_card)
{
    const double percents[] = {63.94, 78.35, 87.00};
    for (int most = 1; most <= 3; most++) {
        const struct section *deck = section_of(
            "game = magic\nsize = 60\ncard = A | copies 4\nkeep = A\nmulligans = %d\n", most);
        assert_percent(exact_chance(deck, ASK("A")), percents[most - 1], 0.005);
    }
}

TEST(lorcana_and_one_piece_take_one_mulligan)
{
    const char *rows = "card = A | copies 4\nkeep = A\n";
    assert_percent(exact_chance(section_of("game = lorcana\nsize = 60\n%s", rows), ASK("A")),
                   66.5354, 0.00005);
    assert_percent(exact_chance(section_of("game = onepiece\nsize = 50\n%s", rows), ASK("A")),
                   58.1442, 0.00005);
}

TEST(pocket_has_three_ways_to_guarantee_a_basic)
{
    const double percents[BASIC_METHODS] = {51.3702, 59.0643, 49.0411};
    for (int method = 0; method < BASIC_METHODS; method++) {
        const struct section *deck =
            section_of("game = pocket\nsize = 20\nmethod = %s\ncard = A | copies 2 | tag basic\n"
                       "card = B | copies 4 | tag basic\n",
                       deck_method_names[method]);
        assert_percent(exact_chance(deck, ASK("A")), percents[method], 0.00005);
    }
}

TEST(karstens_colour_table_is_reproduced)
{
    static const struct {
        int pips, turn, sources;
        double percent;
    } cells[] = {{1, 1, 14, 91.286}, {2, 2, 21, 92.896}, {2, 3, 18, 92.491}, {3, 3, 23, 92.470}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const struct section *deck = section_of(
            "game = magic\nsize = 60\nkeep = karsten\ncard = Island | copies %d | tag land\n"
            "card = Wastes | copies %d | tag land\n",
            cells[i].sources, 25 - cells[i].sources);
        const char *ask = sandbox_keep(xformat("Island >= %d", cells[i].pips));
        const char *given = sandbox_keep(xformat("land >= %d", cells[i].turn));
        assert_percent(exact_chance(deck, ASK(ask, given, ON_TURN(cells[i].turn))),
                       cells[i].percent, 0.0005);
    }
}

TEST(many_groups_stay_exact)
{
    struct strbuf rows = {0};
    for (int card = 'a'; card <= 'h'; card++)
        strbuf_addf(&rows, "card = %c | copies 4\n", card);
    const struct section *deck = section_of("size = 60\nhand = 15\n%s", rows.data);
    strbuf_free(&rows);
    assert_fraction(exact_chance(deck, ASK("a and b and c and d and e and f and g and h")),
                    "5903395584/221642038303");
    assert_fraction(exact_chance(deck, ASK("each(a, b, c, d, e, f, g, h)")),
                    "5903395584/221642038303");
}

/* An odd hand from two equal halves has a majority of each as often as of the other. */
TEST(a_deck_of_ten_thousand_is_exact)
{
    const struct section *deck = section_of("size = 10000\nhand = 4999\ncard = a | copies 5000\n");
    assert_fraction(exact_chance(deck, ASK("a >= 2500")), "1/2");
}

/* Two cards that the set-up treats alike are as likely as each other to be the more often seen. */
TEST(a_long_game_with_mulligans_and_prizes_is_exact)
{
    const struct section *deck = section_of("game = pokemon\ncard = a | copies 5000 | tag basic\n"
                                            "card = b | copies 5000 | tag basic\n");
    struct deck_timing late = {.moment = AT_DRAW, .number = 500};
    assert_fraction(exact_chance(deck, ASK("a >= 254", .timing = late)), "1/2");
    assert_fraction(exact_chance(deck, ASK("a >= 254", "prized(a) = 3", late)), "1/2");
}
