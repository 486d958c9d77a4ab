#include "core/catalog/export.h"
#include "tests/unit/deck/decklist_support.h"

/* `warnings` is how many the export must give. */
static const char *exported(const struct imported *imported, size_t warnings)
{
    struct strbuf text = {0};
    struct problems problems = {0};
    struct error error;
    assert_ok(export_bytes(imported->document, NULL, NULL, "deck.txt", &text, &problems, &error),
              error);
    assert_int_equal(problems_count(&problems, SEVERITY_WARNING), warnings);
    problems_free(&problems);
    return sandbox_keep(strbuf_take(&text));
}

static void expect_text(const char *workspace, const char *list)
{
    assert_string_equal(exported(deck_from_text(workspace), 0), list);
}

TEST(a_list_that_was_not_edited_is_written_as_its_client_wrote_it)
{
    static const char *const lists[] = {
        "Pokémon: 6\n4 Ralts SIT 67\n2 Kirlia SIT 68 PH\n\nTrainer: 3\n1 Iono PAL 185\n"
        "2 Iono PAF 80\n\nEnergy: 9\n9 Basic {P} Energy SVE 5\n",
        "4 Find // Finality (GRN) 225\n4 Bayou\n9 Forest (XLN) 277\n\nSideboard\n2 Negate (RIX) "
        "44\n",
        "Commander\n1 Talrand (m13) 72\n\nDeck\n1 Opt [Draw,Cheap]\n1 Bayou [land]\n9 Island "
        "[land]\n",
        "Leader\n1 Zoro (OP01-001)\n\nDeck\n4 Nami (OP01-016)\n4 Nami (ST01-007)\n",
        "3 \"89631139\"\n\nExtra Deck\n1 \"2530830\"\n\nSide Deck\n2 Raigeki\n",
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        expect_text(lists[i], lists[i]);
}

TEST(only_tags_that_reading_would_miss_are_written)
{
    const char *list = "Pokémon: 9\n4 Comfey [starter]\n2 Ditto [not basic]\n3 Newcomer [basic]\n"
                       "\nTrainer: 4\n4 Nest Ball\n";
    expect_text("[deck]\ngame = pokemon\ncard = Comfey | copies 4 | tag basic | tag starter\n"
                "card = Nest Ball | copies 4\ncard = Ditto | copies 2\ncard = Cut | copies 0\n"
                "card = Newcomer | copies 3 | tag basic\n",
                list);
    const struct imported *again = deck_from_text(list);
    assert_int_equal(imported_copies(again, "card", "basic"), 7);
    assert_int_equal(imported_copies(again, "card", "starter"), 4);
}

TEST(a_game_that_the_list_would_not_show_is_stated)
{
    expect_text("[deck]\ngame = lorcana\ncard = Be Prepared | copies 4\n",
                "// Game: lorcana\n4 Be Prepared\n");
}

TEST(fewer_copies_come_out_of_the_first_printing)
{
    expect_text("[deck]\ngame = magic\n"
                "card = Swamp | copies 3 | tag land | printing A1 1 | printing B2 2 x4\n",
                "3 Swamp (B2) 2\n");
}

TEST(awkward_names_read_back)
{
    const char *rows = "game = none\ncard = Lands | copies 1\ncard = Box [red] | copies 1\n"
                       "card = Pair x2 | copies 2 | tag A\ncard = \"Hi\" | copies 3\n"
                       "card = A (BC) 1 | copies 4\ncard = x Marks #it | copies 5\n"
                       "card = Cards | copies 6\ncard = =SUM(A1) | copies 7\n";
    const char *list = exported(deck_from_text(sandbox_keep(xformat("[deck]\n%s", rows))), 0);
    assert_string_equal(imported_rows(deck_from_text(list)), rows);
}

TEST(what_a_list_cannot_hold_is_a_warning)
{
    const char *list = exported(
        deck_from_text("[deck]\ncard = A\\x0A4 B | copies 1\ncard = C | copies 1 | tag a,b\n"), 2);
    assert_int_equal(imported_copies(deck_from_text(list), "card", NULL), 2);
}

TEST(real_lists_read_back_the_same)
{
    static const char *const files[] = {"archidekt_commander.txt", "arena_landlord.txt",
                                        "mtgo_slivers.dek",        "pocket_altaria.txt",
                                        "ptcgl_gardevoir.txt",     "ptcgl_header_mismatch.txt",
                                        "ptcgo_theme.txt",         "ygo_blueeyes.ydk"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct imported *first =
            deck_from_file(corpus_path(sandbox_keep(xformat("deck/%s", files[i]))));
        assert_string_equal(imported_rows(deck_from_text(exported(first, 0))),
                            imported_rows(first));
    }
}
