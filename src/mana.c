#include "core/deck/rows/mana_rows.h"
#include "core/deck/rows/settings.h"
#include "src/request.h"

const struct command mana_command = {
    .name = "mana",
    .operands = "[DECK]",
    .most_operands = 1,
    .summary = "Give the chance to cast each spell of a Magic deck on curve.",
    .example = "mana --game magic --size 60 --card Plains=14 --card Island=10 --card Absorb=4 "
               "--cost Absorb=WUU --trials 10000",
    .flags = (const struct setting[]){{.include = input_flags}, {.include = output_flags}, {0}},
    .run = cli_ask,
    .kind = KIND_DECK,
    .settings =
        (const struct setting[]){{.include = deck_settings}, {.include = mana_card_flags}, {0}},
    .in_place_of_file = "card size",
};
