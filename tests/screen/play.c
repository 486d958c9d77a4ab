#include "tests/support/terminal.h"
#include "tests/support/test.h"

static const char workspace[] = "[deck]\nname = Line\ngame = pokemon\nsize = 60\n"
                                "card = Seed | copies 4 | tag basic\n"
                                "card = Tree | copies 4 | from Seed\n"
                                "card = Mon | copies 2 | tag basic\n"
                                "card = Ball | copies 4\n"
                                "known-effect = Ball | search Seed + Tree\n";

TEST(the_attacker_is_shown_unasked_and_one_key_changes_it)
{
    struct term *term = term_start(100, 30, write_file("w.ini", workspace));
    term_type(term, "26");
    term_expect(term, "Tree in play, with good play");
    term_expect(term, "No Tree was found");
    term_type(term, "+");
    term_expect(term, "Mon in play, with good play");
    term_quit(term);
}

TEST(the_player_practises_and_then_any_game_can_be_replayed)
{
#ifndef __OPTIMIZE__
    skip();
#endif
    struct term *term = term_start(100, 30, write_file("w.ini", workspace));
    term_type(term, "3F");
    term_expect(term, "play(Tree)");
    term_type(term, "t500<Enter>");
    term_expect(term, "done");
    term_type(term, "#321<Enter>");
    term_expect(term, "Trial 321:");
    term_expect(term, "Start with");
    term_quit(term);
}
