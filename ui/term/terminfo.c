#include "ui/term/terminfo.h"

#include "core/base/memory.h"

#include <curses.h>
#include <term.h>
#include <unistd.h>

/* newterm() would tell as well, but it leaks when it fails. */
static bool is_known(const char *type)
{
    int found = 0;
    if (setupterm(type, STDOUT_FILENO, &found) == OK)
        del_curterm(cur_term);
    return found == 1;
}

const char *terminfo_type(void)
{
    const char *const types[] = {getenv("TERM"), "xterm-256color", "xterm"};
    for (size_t i = 0; types[0] && *types[0] && i < COUNT_OF(types); i++)
        if (is_known(types[i]))
            return types[i];
    return NULL;
}
