#include "core/loot/solve/target.h"

#include <math.h>

#include "tests/unit/loot/tables.h"

struct attempt {
    struct loot_fits fits;
    struct error error;
    bool ok;
};

static void free_attempt(void *attempt)
{
    loot_fits_free(&((struct attempt *)attempt)->fits);
    free(attempt);
}

static const struct attempt *aim_at_a(const char *rows, const char *chance_text)
{
    const struct loot_model *model = tables_model(rows);
    struct attempt *attempt = xcalloc(1, sizeof *attempt);
    mpq_t chance;
    mpq_init(chance);
    REQUIRE(parse_probability(chance_text, chance, NULL));
    struct loot_target target = {loot_model_find_item(model, "A"), -1, 1, chance};
    attempt->ok = loot_fit_target(model, &target, NULL, &attempt->fits, &attempt->error);
    mpq_clear(chance);
    sandbox_defer(free_attempt, attempt);
    return attempt;
}

static const struct loot_fits *fits_of(const char *rows, const char *chance)
{
    const struct attempt *attempt = aim_at_a(rows, chance);
    assert_ok(attempt->ok, attempt->error);
    return &attempt->fits;
}

TEST(a_locked_row_keeps_its_chance_while_the_free_ones_give_way)
{
    /* B stays at 20%, so C's 7 becomes the other 30%. */
    const struct loot_fits *fits =
        fits_of("item = A\nitem = B | weight 2 | locked\nitem = C | weight 7", "50%");
    assert_fraction(fits->exact.weight.exact, "35/3");
    assert_fraction(fits->exact.tuning.changes.items[1].weight, "14/3");
    assert_fraction(fits->whole.chance.exact, "1/2"); /* 12 of 12 + 5 + 7 */
}

TEST(an_item_of_a_nested_table_is_tuned_for_its_overall_chance)
{
    const struct loot_fits *fits = fits_of(
        "item = B | weight 9\nopen = Rare\n[table]\nname = Rare\nitem = A\nitem = C | weight 8",
        "2%");
    assert_fraction(fits->exact.weight.exact, "2");
}

TEST(an_items_rows_move_together)
{
    const struct loot_fits *fits =
        fits_of("item = A\nitem = A | weight 3\nitem = B | weight 8", "1/2");
    assert_fraction(fits->exact.weight.exact, "8");
    assert_fraction(fits->exact.tuning.changes.items[1].weight, "6");
}

TEST(in_a_chance_pool_the_target_is_the_weight)
{
    const struct loot_fits *fits = fits_of("pool = chance\nitem = A | chance 1%\nitem = B", "100%");
    assert_fraction(fits->exact.weight.exact, "1");
    assert_int_equal(fits->whole.tuning.changes.count, 0);
}

TEST(a_target_with_no_rational_answer_is_numerical)
{
    /* Two rolls must both miss half the time: 1 / (1 + w) = √½. */
    const struct loot_fits *fits =
        fits_of("open = S | quantity 2\n[table]\nname = S\nitem = A\nitem = B", "50%");
    assert_int_equal(fits->exact.weight.method, METHOD_NUMERICAL);
    assert_near(fits->exact.weight.value, sqrt(2) - 1, 1e-12);
}

TEST(an_impossible_target_says_why)
{
    const char *cases[][3] = {
        {"item = A\nitem = B", "100%", "any weight leaves it under 100%"},
        {"item = A", "5%", "no other row of its pool has weight"},
        {"item = A\nitem = B | locked", "5%", "every other row with weight is locked"},
        {"item = A\nitem = B | weight 2 | locked\nitem = C", "60%",
         "with the locked rows held, any weight leaves it under 50.00%"},
        {"item = A | stages 2\nitem = B", "5%", "not live on this stage"},
        {"item = A | if never\nitem = B", "5%", "it cannot drop with these switches"},
        {"item = A\nitem = B\npool = chance\nitem = A | chance 10%", "5%",
         "other rows give it 10.00%"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct attempt *attempt = aim_at_a(cases[i][0], cases[i][1]);
        assert_false(attempt->ok);
        assert_contains(attempt->error.message, cases[i][2]);
    }
}
