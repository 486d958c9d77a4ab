/* --help, made from the table of commands. */
#pragma once

#include "src/command.h"

enum status help_print(const struct command *command);

/* A flag as the help, the man page and the completions describe it. */
struct flag {
    const char *name;     /* without its dashes */
    const char *argument; /* "N", "FILE" or choices such as "maxent|lp"; NULL if it takes none */
    const char *help;
};

typedef void flag_writer(const struct command *command, const struct flag *flag,
                         struct strbuf *out);
/* Calls `add` for each of the command's flags, and for --help. */
void each_flag(const struct command *command, struct strbuf *out, flag_writer *add);
