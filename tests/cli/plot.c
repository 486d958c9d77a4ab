#include "tests/support/program.h"
#include "tests/support/test.h"

TEST(a_plot_replaces_only_an_svg)
{
    static const struct {
        const char *old;
        int status;
    } cases[] = {
        {"", 0},
        {"<?xml version=\"1.0\"?>\n<!-- a > b -->\n<svg/>", 0},
        {"[table]\nitem = A\n", 1},
        {"<html><svg/></html>", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("old.svg", cases[i].old);
        assert_int_equal(shell("oddsmith pity --rate 5%% --plot old.svg").status, cases[i].status);
        assert_int_equal(strcmp(read_file("old.svg"), cases[i].old) == 0, cases[i].status);
    }
    assert_int_equal(shell("for i in 1 2; do oddsmith pity --rate 5%% --plot a.svg; done").status,
                     0);
}
