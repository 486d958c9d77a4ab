#include "core/speed/model/rules.h"
#include "tests/support/test.h"

/* Reads the next line of a CSV of whole numbers, where a lone + or - is a nature. */
static bool read_vector(const char **cursor, int *cells, size_t count)
{
    *cursor = strchr(*cursor, '\n');
    if (!*cursor || !*++*cursor)
        return false;
    const char *cell = *cursor;
    for (size_t i = 0; i < count; i++) {
        bool sign = strchr("+-", cell[0]) && cell[1] == ',';
        cells[i] = sign ? (cell[0] == '+' ? 1 : -1) : (int)strtol(cell, NULL, 10);
        cell += strcspn(cell, ",\n") + 1;
    }
    return true;
}

/* The cells are stage, Scarf, Tailwind, paralysis, the stat and the speed. */
static void check_vector(int stat, const int *cells)
{
    struct speed_modifiers modifiers = {
        .stage = cells[0], .scarf = cells[1], .tailwind = cells[2], .paralysis = cells[3]};
    assert_int_equal(stat, cells[4]);
    assert_int_equal(speed_in_battle(stat, &modifiers), cells[5]);
}

TEST(the_400_speed_vectors_hold)
{
    int v[11], count = 0;
    for (const char *cursor = read_file(corpus_path("speed/speed_vectors.csv"));
         read_vector(&cursor, v, 11); count++)
        check_vector(speed_stat_standard(v[0], v[1], v[2], v[3], (enum speed_nature)v[4]), v + 5);
    for (const char *cursor = read_file(corpus_path("speed/speed_vectors_champions.csv"));
         read_vector(&cursor, v, 9); count++)
        check_vector(speed_stat_champions(v[0], v[1], (enum speed_nature)v[2]), v + 3);
    assert_int_equal(count, 400);
}

TEST(jolly_garchomp_is_169_by_points_or_by_evs)
{
    assert_int_equal(speed_stat_champions(102, 32, NATURE_PLUS), 169);
    assert_int_equal(speed_stat_standard(102, 50, 31, 252, NATURE_PLUS), 169);
    assert_int_equal(speed_stat_standard(102, 100, 31, 252, NATURE_PLUS), 333);
}

TEST(speed_modifiers_are_chained_and_applied_once)
{
    /* 169 x 1.5 x 2 is 507; flooring after the Scarf would give 506. */
    assert_int_equal(
        speed_in_battle(169, &(struct speed_modifiers){.scarf = true, .tailwind = true}), 507);
    assert_int_equal(speed_in_battle(169, &(struct speed_modifiers){.scarf = true}), 253);
    assert_int_equal(
        speed_in_battle(169, &(struct speed_modifiers){.iron_ball = true, .ability = true}), 169);
    assert_int_equal(speed_in_battle(169, &(struct speed_modifiers){.stage = -1}), 112);
    struct speed_modifiers all = {.stage = 6, .booster = true, .tailwind = true, .ability = true};
    assert_int_equal(speed_in_battle(548, &all), 10000);
}

TEST(standard_rules_offer_exactly_the_evs_that_raise_the_stat)
{
    struct speed_rules rules = {.kind = RULES_STANDARD, .level = 50};
    for (rules.level = 1; rules.level <= 100; rules.level++) {
        for (int base = 1; base < 200; base += 7) {
            int points = 0, last = 0;
            for (int evs = 0; evs <= 252; evs++) {
                int stat = speed_stat_standard(base, rules.level, 31, evs, NATURE_NEUTRAL);
                if (stat > last) {
                    assert_int_equal(speed_rules_amount(&rules, base, points), evs);
                    assert_int_equal(speed_rules_stat(&rules, base, points++, NATURE_NEUTRAL),
                                     stat);
                }
                last = stat;
            }
            assert_int_equal(speed_rules_most_points(&rules, base), points - 1);
        }
    }
}
