#include "core/deck/rows/settings.h"
#include "src/request.h"

const struct command deck_command = {
    .name = "deck",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Give the exact odds of a deck's draws, mulligans included.",
    .example = "deck lost-box.txt --query 'Comfey or \"Nest Ball\"' --turn 1",
    .flags =
        (const struct setting[]){
            {.key = "columns",
             .argument = "ROLE=COLUMN,...",
             .help = "which columns of a sheet hold what, such as card=Title,copies=N"},
            {.include = input_flags},
            {.include = output_flags},
            {.include = plot_flags},
            {0}},
    .run = cli_ask,
    .kind = KIND_DECK,
    .settings = deck_settings,
    .in_place_of_file = "card size",
};
