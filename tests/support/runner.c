/* main() of every test program. An argument picks the tests whose file or name contains it. */
#include "tests/support/test.h"

struct registered {
    const char *file;
    struct CMUnitTest test;
};

static ARRAY(struct registered) tests;

static int enter(void **state)
{
    (void)state;
    sandbox_enter();
    return 0;
}

static int leave(void **state)
{
    (void)state;
    sandbox_leave();
    return 0;
}

void test_register(const char *file, const char *name, CMUnitTestFunction function)
{
    ARRAY_PUSH(tests, (struct registered){file, {name, function, enter, leave, NULL}});
}

int main(int argc, char **argv)
{
    ARRAY(struct CMUnitTest) chosen = {0};
    ARRAY_EACH (each, tests)
        if (argc < 2 || strstr(each->file, argv[1]) || strstr(each->test.name, argv[1]))
            ARRAY_PUSH(chosen, each->test);
    int failures =
        chosen.count ? _cmocka_run_group_tests(argv[0], chosen.items, chosen.count, NULL, NULL) : 0;
    ARRAY_FREE(chosen);
    return failures != 0;
}
