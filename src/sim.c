#include "src/cli.h"

static enum status run(const struct args *args)
{
    return cli_usage(args, "this command is not built yet");
}

const struct command sim_deck_command = {.name = "sim deck",
                                         .operands = "",
                                         .summary = "",
                                         .example = "",
                                         .flags = (const struct flag *const[]){NULL},
                                         .run = run};

const struct command sim_loot_command = {.name = "sim loot",
                                         .operands = "",
                                         .summary = "",
                                         .example = "",
                                         .flags = (const struct flag *const[]){NULL},
                                         .run = run};
