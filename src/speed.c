#include "src/cli.h"

static enum status run(const struct args *args)
{
    return cli_usage(args, "this command is not built yet");
}

const struct command speed_command = {.name = "speed",
                                      .operands = "",
                                      .summary = "",
                                      .example = "",
                                      .flags = (const struct flag *const[]){NULL},
                                      .run = run};

const struct command stat_command = {.name = "stat",
                                     .operands = "",
                                     .summary = "",
                                     .example = "",
                                     .flags = (const struct flag *const[]){NULL},
                                     .run = run};
