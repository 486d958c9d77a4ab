#include "core/speed/rows/settings.h"
#include "src/request.h"

static bool set_shape(struct section *draft, const char *text, struct error *error)
{
    (void)error;
    section_set(draft, NAME_KEY, text);
    section_set(draft, "population", text);
    return true;
}

static bool set_fully_evolved(struct section *draft, const char *text, struct error *error)
{
    (void)text;
    (void)error;
    section_set(draft, NAME_KEY, "All fully evolved Pokémon");
    section_set(draft, "population", SPEED_FULLY_EVOLVED);
    return true;
}

static const struct setting settings[] = {
    {"shape", .help = "a made-up population, in place of FILE", .type = SETTING_CHOICE,
     .choices = speed_population_names, .choice_count = SHAPE_KINDS,
     .excludes = "FILE name encoding " SPEED_FULLY_EVOLVED, .set = set_shape},
    {SPEED_FULLY_EVOLVED, .help = "all fully evolved Pokémon, in place of FILE",
     .type = SETTING_SWITCH, .excludes = "FILE name encoding", .set = set_fully_evolved},
    {.include = speed_scenario_settings},
    {0},
};

static const struct setting field_flag[] = {
    {FIELD_FLAG, .excludes = "FILE name shape " SPEED_FULLY_EVOLVED},
    {0},
};

const struct command speed_command = {
    .name = "speed",
    .operands = "(FILE | --field PASTES | --shape SHAPE | --fully-evolved)",
    .most_operands = 1,
    .summary = "Find how much Speed is worth buying when everyone else is choosing too.",
    .example = "speed --shape pulse --epsilon 0.036",
    .flags = (const struct setting[]){{.include = field_flag},
                                      {.include = input_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = cli_ask,
    .kind = KIND_SPEED,
    .settings = settings,
    .in_place_of_file = "shape field " SPEED_FULLY_EVOLVED,
};
