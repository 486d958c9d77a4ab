#include "core/base/parse.h"
#include "core/base/text.h"
#include "tests/support/test.h"

TEST(fractions_and_superscripts_never_read_as_other_digits)
{
    static const char *const cases[][2] = {
        {"2½%", "1/40"}, {"1½", "3/2"}, {"-1 ¼", "-5/4"}, {"½", "1/2"},    {"２¾", "11/4"},
        {"3¹⁄₂", "7/2"}, {"①", "1"},    {"10⁶", NULL},    {"1/10⁶", NULL}, {"2₂", NULL},
        {"½5", NULL},    {"½²", NULL},  {"1.5½", NULL},   {"1①", NULL},    {"1e²", NULL},
    };
    mpq_t value;
    mpq_init(value);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool ok = parse_rational(cases[i][0], value, NULL);
        const char *read = ok ? sandbox_keep(mpq_get_str(NULL, 10, value)) : "refused";
        assert_string_equal(read, cases[i][1] ? cases[i][1] : "refused");
    }
    mpq_clear(value);

    struct range range;
    REQUIRE(!parse_range("1-10²", (struct range){0, 1000}, &range, NULL));
}

TEST(only_a_close_name_is_suggested)
{
    static const char *const names[] = {"chance", "weight", "A", "Herb", "薬草", "Iron sword"};
    static const struct {
        const char *typed;
        int meant;
    } cases[] = {
        {"chnace", 0}, {"Wieght", 1}, {"hreb", 3},   {"sword", 5}, {"Z", -1},
        {"xy", -1},    {"Orb", -1},   {"price", -1}, {"薬局", -1}, {"", -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(text_nearest(cases[i].typed, names, COUNT_OF(names)), cases[i].meant);
}
