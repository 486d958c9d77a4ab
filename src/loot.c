#include "core/loot/rows/settings.h"
#include "src/request.h"

const struct command loot_command = {
    .name = "loot",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "The exact odds of every item in a loot table.",
    .example = "loot --weights Gold=1,Silver=2,Copper=7 --rolls 2-4 --target Gold=5%",
    .flags = (const struct setting[]){{.include = input_flags},
                                      {.include = sheet_settings},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = cli_ask,
    .kind = KIND_TABLE,
    .settings = table_flags,
    .in_place_of_file = "weights",
};
