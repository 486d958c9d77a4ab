/* The settings of a team, and of the battle that it is in. */
#include "core/speed/rows/settings.h"
#include "core/speed/rows/team.h"
#include "core/speed/rows/team_words.h"

static const char *const stages[] = {"-6", "-5", "-4", "-3", "-2", "-1", "+0",
                                     "+1", "+2", "+3", "+4", "+5", "+6"};

const struct setting speed_modifier_settings[] = {
    {"tailwind", "Tailwind", "Tailwind: ×2", .type = SETTING_SWITCH},
    {"scarf", "Choice Scarf", "a Choice Scarf: ×1.5", .type = SETTING_SWITCH},
    {"iron-ball", "Iron Ball", "an Iron Ball: ×0.5", .type = SETTING_SWITCH},
    {"stage", "Speed stage", "from -6 to +6: +1 after Dragon Dance, -1 after Icy Wind",
     INTEGER(-SPEED_MOST_STAGE, SPEED_MOST_STAGE), .choices = stages,
     .choice_count = COUNT_OF(stages), .usual = "+0", .argument = "N"},
    {"paralysis", "Paralysis", "paralysis: ×0.5", .type = SETTING_SWITCH},
    {"ability", "Ability", "a weather ability or Unburden: ×2", .type = SETTING_SWITCH},
    {"booster", "Booster", "Protosynthesis or Quark Drive on Speed: ×1.5", .type = SETTING_SWITCH},
    {0},
};

const struct setting team_side_settings[] = {
    {.include = speed_modifier_settings},
    {"unburden", "Unburden", "×2 for those that have Unburden", .type = SETTING_SWITCH},
    {0},
};

const char *const team_weather_names[WEATHERS] = {"none", "sun", "rain", "sand", "snow"};

static bool check_side(const char *text, struct error *error)
{
    return team_side_parse(text, &(struct speed_modifiers){0}, error);
}

static const struct setting member_fields[] = {
    {"nickname", .help = "its own name"},
    {"gender", .help = "M or F"},
    {"item", .help = "what it holds"},
    {"ability", .help = "its ability"},
    {"level", .help = "its level, where it counts EVs"},
    {"evs", .help = "its EVs, such as 4 HP / 252 Spe"},
    {"points", .help = "its Champions points, in place of EVs"},
    {"nature", .help = "its nature"},
    {"ivs", .help = "its IVs, where they are not 31"},
    {"move", .help = "one of its moves", .repeats = true},
    {"also", .help = "another line of its paste", .repeats = true},
    {"base", .help = "its base speed, in place of the real one"},
    {0},
};

const struct setting team_battle_settings[] = {
    {TEAM_OURS,
     .help = "on our side: tailwind, scarf, paralysis, ability, unburden, booster, iron-ball, +1",
     .flag = "ours", .argument = "WORDS", .by_hand = true, .check = check_side},
    {TEAM_THEIRS, .help = "the same for their side", .flag = "theirs", .argument = "WORDS",
     .by_hand = true, .check = check_side},
    {TEAM_TRICK_ROOM, "Trick Room", "the slower moves first", .type = SETTING_SWITCH,
     .flag = "trick-room", .by_hand = true},
    {TEAM_WEATHER, "Weather", "for the abilities that need it", CHOICE(team_weather_names),
     .usual = "none", .flag = "weather", .by_hand = true},
    {TEAM_TERRAIN, "Electric Terrain", "for Quark Drive and Surge Surfer", .type = SETTING_SWITCH,
     .flag = "electric-terrain", .by_hand = true},
    {0},
};

/* All are read by hand, so that a mistake in the team leaves the scenario its answers. */
const struct setting team_settings[] = {
    {TEAM_TARGET,
     .help = "whom to beat or stay under: '252+ Garchomp', 'base 130 scarf', 'my Torkoal' or 169",
     .flag = "target", .argument = "TARGET", .by_hand = true},
    {.include = team_battle_settings},
    {TEAM_NAME, .help = "the team's name", .flag = NO_FLAG, .by_hand = true},
    {TEAM_MEMBER, .help = "a species on the team", .flag = NO_FLAG, .repeats = true,
     .fields = member_fields, .by_hand = true},
    {TEAM_OPPONENT, .help = "a species on the opposing team", .flag = NO_FLAG, .repeats = true,
     .fields = member_fields, .by_hand = true},
    {0},
};
