#include "core/dex/species.h"

#include "core/base/text.h"
#include "tests/support/test.h"

static const struct species *known(const char *name)
{
    const struct species *species = species_find(name);
    if (!species)
        FAIL_TEST("%s is unknown", name);
    return species;
}

TEST(every_name_finds_its_species)
{
    for (size_t i = 0; i < species_count(); i++) {
        const struct species *species = species_at(i);
        assert_ptr_equal(species_named(species_name(species)), species);
        assert_true(strnlen(species->forme, sizeof species->forme) < sizeof species->forme);
        assert_true(strnlen(species->item, sizeof species->item) < sizeof species->item);
        for (int language = 0; language < SPECIES_LANGUAGES; language++) {
            const char *name = species->names[language];
            assert_true(strnlen(name, sizeof species->names[0]) < sizeof species->names[0]);
            if (*name)
                assert_string_equal(species_name(known(name)), species_name(species));
        }
    }
}

TEST(names_are_found_however_they_are_put)
{
    static const char *const cases[][2] = {
        {"farfetch'd", "Farfetch’d"},
        {"FLABEBE", "Flabébé"},
        {"Nidoran♀", "Nidoran-F"},
        {"charizard mega y", "Charizard-Mega-Y"},
        {"Mega Charizard Y", "Charizard-Mega-Y"},
        {"メガリザードンＹ", "Charizard-Mega-Y"},
        {"Méga-Dracaufeu X", "Charizard-Mega-X"},
        {"Meganium", "Meganium"},
        {"Mega Meganium", "Meganium-Mega"},
        {"Mega Meowstic", "Meowstic-M-Mega"},
        {"Alolan Ninetales", "Ninetales-Alola"},
        {"キュウコン(アローラのすがた)", "Ninetales-Alola"},
        {"がぶりあす", "Garchomp"},
        {"ｶﾞﾌﾞﾘｱｽ", "Garchomp"},
        {"Knakrack", "Garchomp"},
        {"Lycanroc (Midday Form)", "Lycanroc"},
        {"Indeedee (Female)", "Indeedee-F"},
        {"Basculegion-M", "Basculegion"},
        {"Urshifu-*", "Urshifu"},
        {"Florges-Blue", "Florges-Blue"},
        {"Wash Rotom", "Rotom-Wash"},
        {"Landorus-T", "Landorus-Therian"},
        {"Rotom-H", "Rotom-Heat"},
        {"H-Arcanine", "Arcanine-Hisui"},
        {"Shadow Rider Calyrex", "Calyrex-Shadow"},
        {"Ogerpon (Teal Mask)", "Ogerpon"},
        {"ウーラオス(れんげきのかた)", "Urshifu-Rapid-Strike"},
        {"一撃ウーラオス", "Urshifu"},
        {"バドレックス（はくばじょうのすがた）", "Calyrex-Ice"},
        {"化身ボルトロス", "Thundurus"},
        {"オーガポン(いどのめん)", "Ogerpon-Wellspring"},
        {"イエッサン(メスのすがた)", "Indeedee-F"},
        {"ネクロズマ(たそがれのたてがみ)", "Necrozma-Dusk-Mane"},
        {"type null", "Type: Null"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(species_name(known(cases[i][0])), cases[i][1]);
    assert_null(species_find(""));
    assert_null(species_find("Mega Pikachu"));
    assert_null(species_find("Garchomp-T"));
    assert_null(species_find("Garchompy"));
    assert_null(species_named("Mega Garchomp"));
}

TEST(a_slip_gets_a_suggestion)
{
    assert_string_equal(species_suggest("Garchmop"), "Garchomp");
    assert_null(species_suggest("0123456789"));
}

TEST(evolution_lines_are_known)
{
    assert_ptr_equal(species_previous(known("Pikachu")), known("Pichu"));
    assert_null(species_previous(known("Comfey")));
    assert_true(species_is(known("Pichu"), SPECIES_BABY));
    assert_false(species_is(known("Eevee"), SPECIES_BABY));
    assert_true(species_is(known("Kabutops"), SPECIES_FOSSIL));
    assert_true(species_is(known("Floette-Eternal"), SPECIES_FULLY_EVOLVED));
    assert_false(species_is(known("Pikachu-Libre"), SPECIES_FULLY_EVOLVED));
    assert_true(species_is(known("Vivillon-Sun"), SPECIES_COSMETIC));
    assert_false(species_is(known("Muk-Alola"), SPECIES_COSMETIC));
}

TEST(a_stone_works_only_for_its_holder)
{
    const struct species *mega = species_holding(known("Garchomp"), "garchompite");
    REQUIRE(mega);
    assert_int_equal(mega->base_speed, 92);
    assert_ptr_equal(species_before_battle(mega), known("Garchomp"));
    assert_ptr_equal(species_holding(known("Floette-Eternal"), "Floettite"), known("Floette-Mega"));
    assert_ptr_equal(species_holding(known("Zygarde"), "Zygardite"), known("Zygarde-Mega"));
    assert_null(species_holding(known("Slowbro-Galar"), "Slowbronite"));
    assert_null(species_holding(known("Garchomp"), "Gengarite"));
    assert_null(species_holding(known("Garchomp"), ""));
}

/* Its Japanese names come from another source than the table's. */
TEST(speeds_and_japanese_names_match_a_published_list)
{
    char *rest = sandbox_keep(xstrdup(read_file(corpus_path("speed/base_speeds.csv"))));
    int count = 0;
    strsep(&rest, "\n");
    for (; rest && *rest; count++) {
        char *line = strsep(&rest, "\n");
        const struct species *species = known(strsep(&line, ","));
        assert_ptr_equal(known(strsep(&line, ",")), species_base(species));
        assert_int_equal(strtol(line, NULL, 10), species->base_speed);
    }
    assert_true(count > 1400);
}
