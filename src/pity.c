#include "src/cli.h"

static enum status run(const struct args *args)
{
    return cli_usage(args, "this command is not built yet");
}

const struct command pity_command = {.name = "pity",
                                     .operands = "",
                                     .summary = "",
                                     .example = "",
                                     .flags = (const struct flag *const[]){NULL},
                                     .run = run};
