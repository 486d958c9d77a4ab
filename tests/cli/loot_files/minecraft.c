#include "core/base/text.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

/* Writes JSON that is typed here with ' for ". */
static const char *write_json(const char *path, const char *text)
{
    char *json = sandbox_keep(xstrdup(text));
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (strchr(path, '/'))
        shell("mkdir -p $(dirname %s)", path);
    return write_file(path, json);
}

static const char *one_pool(const char *path, const char *entries)
{
    return write_json(
        path, sandbox_keep(xformat("{'pools': [{'rolls': 1, 'entries': [\n%s]}]}", entries)));
}

/* The exact `figure` of an item. */
static const char *odds(const char *path, const char *flags, const char *item, const char *figure)
{
    json_t *items = json_at(shell_json("oddsmith loot '%s' %s --json", path, flags), "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (text_equal(json_text_at(json_array_get(items, i), "name"), item))
            return json_text_at(json_at(json_array_get(items, i), figure), "exact");
    return "0";
}

TEST(real_minecraft_tables_match_the_reference)
{
    const char *fishing = corpus_path("loot/mc-1.21.7/gameplay/fishing.json");
    assert_string_equal(odds(fishing, "", "name_tag", "chance"), "0");
    assert_string_equal(odds(fishing, "--assume entity_properties", "name_tag", "chance"), "1/120");
    assert_string_equal(odds(fishing, "--assume entity_properties --luck 3", "name_tag", "chance"),
                        "11/582");
    const char *barter = corpus_path("loot/mc-1.16.1/gameplay/piglin_bartering.json");
    assert_string_equal(odds(barter, "", "ender_pearl", "chance"), "20/423");
    assert_string_equal(odds(barter, "", "ender_pearl", "mean"), "40/141");
    const char *dungeon = corpus_path("loot/mc-1.12/chests/simple_dungeon.json");
    assert_string_equal(odds(dungeon, "", "golden_apple:1", "chance"), "191524/6145149");
    assert_contains(shell("oddsmith loot %s | grep 'golden_apple '", dungeon).out, "21.82%");
    const char *gravel = corpus_path("loot/mc-26.3-snapshot-9/blocks/gravel.json");
    assert_string_equal(odds(gravel, "", "flint", "chance"), "1/10");
    assert_string_equal(odds(gravel, "--assume tool/can_silk_touch", "gravel", "chance"), "1");
    const char *zombie = corpus_path("loot/mc-1.16.1/entities/zombie.json");
    assert_string_equal(odds(zombie, "--assume killed_by_player", "carrot", "chance"), "1/120");
}

TEST(real_spreadsheets_match_the_reference)
{
    const char *floor = corpus_path("loot/floor_items.csv");
    assert_string_equal(odds(floor, "--stage 1", "StickBronze", "chance"), "1/26");
    const char *flixel = corpus_path("loot/flixelrl_item_appear.csv");
    json_t *json = shell_json("oddsmith loot %s --label comment --collect --json", flixel);
    assert_string_equal(json_text_at(json, "items.0.name"), "リンゴ");
    assert_near(json_real_at(json, "collect.value"), 970.2503, 5e-5);
    assert_int_equal(
        shell("oddsmith convert %s w.ini && oddsmith convert w.ini back.csv", flixel).status, 0);
    assert_int_equal(shell("tr -d '\\r' <%s | diff - back.csv", flixel).status, 0);
}

TEST(a_condition_is_tested_before_weighting)
{
    one_pool("t.json",
             "{'type': 'item', 'name': 'a', 'conditions': "
             "[{'condition': 'random_chance', 'chance': 0.5}]}, {'type': 'item', 'name': 'b'}");
    assert_string_equal(odds("t.json", "", "a", "chance"), "1/4");
}

TEST(luck_changes_weights_and_rolls)
{
    write_json("t.json",
               "{'pools': [{'rolls': {'type': 'constant', 'value': 1}, 'bonus_rolls': 0.5,"
               "'entries': [{'type': 'item', 'name': 'a', 'quality': 2},"
               "{'type': 'empty', 'weight': 10, 'quality': -1}]}]}");
    assert_string_equal(odds("t.json", "", "a", "chance"), "1/11");
    /* Weights 7 and 7, rolled twice. */
    assert_string_equal(odds("t.json", "--luck 3", "a", "chance"), "3/4");
}

TEST(each_generation_becomes_the_same_rows)
{
    static const char *const cases[][2] = {
        {"'functions': [{'function': 'set_data', 'data': 1}, {'function': 'set_count', 'count': "
         "{'min': -1, 'max': 1}}], 'conditions': [{'condition': 'killed_by_player', 'inverse': "
         "true}]",
         "item = a:1 | weight 1 | if not killed_by_player | quantity -1..1\n"},
        {"'functions': [{'function': 'looting_enchant', 'count': {'min': 0, 'max': 1.5}, 'limit': "
         "2}]",
         "| then add 0-1.5 per looting | then at most 2 if chance(0 1 by looting)\n"},
        {"'modifier': {'type': 'minecraft:set_count', 'add': true, 'condition': 'my:wet', 'count': "
         "{'type': 'minecraft:binomial', 'n': 3, 'p': 0.2}}",
         "| then add binomial(3, 0.2) if my:wet\n"},
        {"'functions': [{'function': 'apply_bonus', 'enchantment': 'fortune', 'formula': "
         "'ore_drops'}, {'function': 'limit_count', 'limit': {'min': 1, 'max': 4}}]",
         "| then multiply ore(fortune) | then at least 1 | then at most 4\n"},
        {"'modifier': [{'type': 'apply_bonus', 'enchantment': 'fortune', 'formula': "
         "'uniform_bonus_count', 'parameters': {'bonusMultiplier': 2}}, {'type': 'apply_bonus', "
         "'enchantment': 'fortune', 'formula': 'binomial_with_bonus_count', 'parameters': "
         "{'extra': 3, 'probability': 0.5}}]",
         "| then add uniform(0, 2 per fortune) | then add binomial(3 + 1 per fortune, 0.5)\n"},
        {"'conditions': [{'condition': 'random_chance_with_looting', 'chance': 0.025, "
         "'looting_multiplier': 0.01}]",
         "| if chance(0.025 + 0.01 per looting)\n"},
        {"'conditions': [{'condition': 'random_chance_with_enchanted_bonus', 'enchantment': "
         "'minecraft:looting', 'unenchanted_chance': 0.025, 'enchanted_chance': {'type': 'linear', "
         "'base': 0.035, 'per_level_above_first': 0.01}}]",
         "| if chance(0.025 + 0.01 per looting)\n"},
        {"'condition': {'type': 'table_bonus', 'enchantment': 'fortune', 'chances': [0.1, 1.0]}",
         "| if chance(0.1 1 by fortune)\n"},
        {"'conditions': [{'condition': 'inverted', 'term': {'condition': 'any_of', 'terms': ["
         "{'condition': 'match_tool', 'predicate': 1}, {'condition': 'match_tool', 'predicate': "
         "2}]}},"
         "{'predicate': 1, 'condition': 'match_tool'}, {'condition': 'reference', 'name': '9 "
         "lives'}]",
         "| if not (match_tool or match_tool_2) and match_tool and \"9 lives\"\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        one_pool("t.json", sandbox_keep(xformat("{'type': 'item', 'name': 'a', %s}", cases[i][0])));
        struct outcome outcome =
            shell("oddsmith convert --force t.json w.ini && oddsmith convert --force w.ini t.h");
        assert_int_equal(outcome.status, 0);
        assert_lacks(outcome.err, "warning");
        assert_contains(read_file("w.ini"), cases[i][1]);
    }
}

TEST(groups_offer_their_children)
{
    one_pool("t.json",
             "{'type': 'alternatives', 'children': [{'name': 'a', 'condition': 'on'},"
             "{'type': 'group', 'children': [{'name': 'b'}, {'name': 'c', 'weight': 2}]}]},"
             "{'type': 'sequence', 'children': [{'name': 'd'}, {'name': 'e', "
             "'condition': 'on'}, {'name': 'f'}]}");
    assert_string_equal(odds("t.json", "", "c", "chance"), "1/2");
    assert_string_equal(odds("t.json", "", "f", "chance"), "0");
    assert_string_equal(odds("t.json", "--assume on", "f", "chance"), "1/4");
}

TEST(nested_tables_are_found_in_the_folders_around)
{
    const char *chest = one_pool(
        "pack/data/my/loot_table/chests/a.json",
        "{'type': 'loot_table', 'value': 'my:gems'}, {'type': 'loot_table', 'name': 'chests/a'},"
        "{'type': 'loot_table', 'weight': 2, 'functions': [{'function': 'set_count', 'count': 4}],"
        " 'value': {'pools': [{'rolls': 1, 'entries': [{'type': 'loot_table', 'value': "
        "'my:gems'}]}]}}");
    one_pool("pack/data/my/loot_table/gems.json", "{'type': 'item', 'name': 'my:ruby'}");
    one_pool("pack/data/minecraft/loot_tables/chests/a.json", "{'type': 'item', 'name': 'bread'}");
    assert_string_equal(odds(chest, "", "bread", "chance"), "1/4");
    assert_string_equal(odds(chest, "", "my:ruby", "mean"), "9/4");

    one_pool("pack/data/my/loot_table/gems.json", "{'type': 'loot_table', 'value': 'my:chests/a'}");
    assert_contains(shell("oddsmith loot %s", chest).err, "my:gems");
    one_pool("pack/data/my/loot_table/gems.json", "{'name': 'a', 'weight': []}");
    assert_contains(shell("oddsmith loot %s", chest).err,
                    "gems.json:2: weight: a number is missing");
    struct outcome missing = shell("rm pack/data/my/loot_table/gems.json; oddsmith loot %s", chest);
    assert_int_equal(missing.status, 1);
    assert_contains(missing.err, "a.json:2: warning: no file for the table \"my:gems\"");
}

TEST(what_is_not_understood_is_reported_and_remembered)
{
    one_pool("t.json",
             "{'name': 'a', 'functions': [{'function': 'mod:double'}]},\n"
             "{'name': 'b', 'conditions': [{'condition': 'mod:moon'}]},\n"
             "{'type': 'tag', 'name': 'logs', 'expand': true},\n"
             "{'type': 'mod:bag', 'rarity': 3},\n"
             "{'name': 'c', 'modifier': {'type': 'set_count', 'count': {'type': 'score'}}}");
    const char *messages = shell("oddsmith convert t.json w.ini").err;
    assert_contains(messages, "t.json:2: warning: the function \"mod:double\" is not understood");
    assert_contains(messages, "t.json:3: warning: the condition \"mod:moon\"");
    assert_contains(messages, "t.json:4: warning: the expanded tag \"logs\"");
    assert_contains(messages, "t.json:5: warning: the entry type \"mod:bag\"");
    assert_contains(messages, "t.json:5: warning: the key \"rarity\"");
    assert_contains(messages, "t.json:6: warning: the number provider \"score\"");
    assert_contains(read_file("w.ini"), "item = a | weight 1 | unread mod:double\n");
}

TEST(spaces_around_a_minecraft_id_do_not_matter)
{
    one_pool("t.json", "{'type': ' minecraft:item ', 'name': ' minecraft:apple '},"
                       "{'type': 'item', 'name': 'apple'}, {'type': 'empty '}");
    assert_string_equal(odds("t.json", "", "apple", "chance"), "2/3");
}
