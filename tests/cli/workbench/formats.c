/* A workspace of each released format opens whole, and means what it meant. */
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *exact(const char *arguments, const char *path)
{
    return json_text_at(shell_json("oddsmith %s --json w.ini", arguments), path);
}

TEST(format_1_opens_whole)
{
    const char *text = read_file(source_path("tests/data/format-1.ini"));
    write_file("w.ini", text);
    struct outcome check = shell("oddsmith check w.ini");
    assert_contains(check.out, "unknown section [notes]");
    assert_contains(check.out, "0 errors, 1 warning\n");
    assert_int_equal(shell("oddsmith convert w.ini again.ini").status, 0);
    assert_string_equal(read_file("again.ini"), text);
}

TEST(format_1_gives_the_same_answers)
{
    write_file("w.ini", read_file(source_path("tests/data/format-1.ini")));
    assert_string_equal(exact("loot --name 'Floor: 1|2 ; 地下'", "items.2.name"), " Axe\033");
    assert_string_equal(exact("loot", "items.2.chance.exact"), "1/26");
    assert_string_equal(exact("loot --name Chest", "items.1.chance.exact"), "31/45");
    assert_string_equal(exact("loot --name Chest", "items.3.chance.exact"), "67/10000");
    assert_near(json_real_at(shell_json("oddsmith pity w.ini --json"), "mean.value"), 93.445998,
                1e-6);
    assert_string_equal(exact("deck --query Comfey", "result.exact"), "17710/35879");
    assert_near(json_real_at(shell_json("oddsmith deck w.ini --name London --query Opt --json"),
                             "result.value"),
                0.7835, 5e-5);
    assert_near(
        json_real_at(shell_json("oddsmith speed w.ini --json"), "classes.15.options.0.points"), 3,
        0);
    assert_contains(shell("oddsmith team w.ini --name 'Club night'").out, "338");
}
