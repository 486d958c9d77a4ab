/* Most telling under the sanitizers. ODDSMITH_ROUNDS=N runs more seeds. */
#include "core/base/parse.h"
#include "tests/support/program.h"
#include "tests/support/terminal.h"
#include "tests/support/test.h"

enum { EVENTS = 220 };

/* No q, which would end the run, and no slash except to find, so that no file is written outside
 * the test's folder. */
static const char letters[] =
    "abcdefghijklmnoprstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234 +-=()[]<>,*%#!?";

static const char *const phrases[] = {
    "<Enter>",
    "<Enter>",
    "<Enter>",
    "<^G>",
    "<^G>",
    "<^G>",
    "<Up>",
    "<Down>",
    "<Down>",
    "<Down>",
    "<Left>",
    "<Right>",
    "<Right>",
    "<Home>",
    "<End>",
    "<PgUp>",
    "<PgDn>",
    "<Tab>",
    "<BackTab>",
    "<Backspace>",
    "<Del>",
    "<^R>",
    "<^W>",
    "<^G>v",
    "<^G>v",
    "<^G>V",
    "<^G>u",
    "<^G>d",
    "<^G>+",
    "<^G>-",
    "0<Enter>",
    "3<Enter>",
    "5%<Enter>",
    "-1<Enter>",
    "1e9<Enter>",
    "0.01<Enter>",
    "2-4<Enter>",
    "名前<Enter>",
    "<^U><Enter>",
    "Rare<Enter>",
    "basic<Enter>",
    "<^G><^G><^G>/e<Enter>",
    "<^G><^G><^G>:remove<Enter>",
    "<^G><^G><^G>g<Down><Enter>",
    "<^G><^G><^G>N<Enter>",
    "<^G><^G><^G><^S>",
    "<^G><^G><^G>:copy<Enter><Enter>",
    "<^G><^G><^G>:examples<Enter>",
    "<^G><^G><^G><^S><^O><Enter>",
};

static const char *const pasted_files[] = {"drops.csv", "lost-box.txt", "usage.txt", "moveset.txt",
                                           "team.txt"};

static void send_something(struct term *term, uint64_t *seed)
{
    unsigned kind = test_random(seed, 100), first = test_random(seed, 1 << 20),
             second = test_random(seed, 1 << 20);
    if (kind < 40)
        term_send(term, (char[]){letters[first % strlen(letters)], 0});
    else if (kind < 88)
        term_type(term, phrases[first % COUNT_OF(phrases)]);
    else if (kind < 95) /* above the footer, which has "quit" on it */
        term_mouse(term, kind < 93 ? 0 : 64 + (int)kind % 2, (int)(first % 140),
                   (int)(second % 15));
    else if (kind < 98)
        term_resize(term, 50 + (int)(first % 110), 16 + (int)(second % 34));
    else
        term_paste(term, read_file(source_path(sandbox_keep(xformat(
                             "share/examples/%s", pasted_files[first % COUNT_OF(pasted_files)])))));
}

TEST(random_keys_clicks_pastes_and_resizes_break_nothing)
{
    int rounds = 4;
    const char *wanted = getenv("ODDSMITH_ROUNDS");
    REQUIRE(!wanted || parse_int(wanted, 1, 100000, &rounds, NULL));
    for (int round = 0; round < rounds; round++) {
        uint64_t seed = 1000 + (uint64_t)round;
        struct term *term = term_spawn(132, 40, "rm -rf data state; exec oddsmith");
        term_expect(term, "Floor items");
        term_send(term, (char[]){(char)('1' + round % 4), 0});
        for (int i = 0; i < EVENTS; i++) {
            send_something(term, &seed);
            term_catch_up(term);
        }
        term_resize(term, 132, 40);
        term_type(term, "<^G><^G><^G><^G>:save-as<Enter>last.ini<Enter>");
        term_expect(term, "last.ini");
        term_quit(term);
        assert_int_equal(
            shell("oddsmith convert last.ini copy.ini --force && cmp last.ini copy.ini "
                  "&& rm last.ini")
                .status,
            0);
    }
}
