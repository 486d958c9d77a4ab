#include "core/base/parse.h"
#include "core/speed/model/nature.h"
#include "core/speed/model/rules.h"
#include "core/speed/rows/population_rows.h"
#include "src/cli.h"

static const struct setting stat_flags[] = {
    {.key = "base", .argument = "N", .help = "the base speed"},
    {.key = "species",
     .argument = "NAME",
     .help = "a species, in English or Japanese, in place of --base"},
    {.key = "rules",
     .argument = "champions|standard",
     .help = "default: standard, or champions with --points"},
    {.key = "level", .argument = "N", .help = "under standard rules (default 50)"},
    {.key = "iv", .argument = "N", .help = "under standard rules (default 31)"},
    {.key = "evs", .argument = "N", .help = "under standard rules (default 0)"},
    {.key = "points", .argument = "N", .help = "under champions rules (default 0)"},
    {.key = "nature",
     .argument = "+|0|-",
     .help = "what the nature does to Speed (default 0), or its name"},
    {.key = "stage", .argument = "N", .help = "from -6 to 6"},
    {.key = "scarf", .type = SETTING_SWITCH, .help = "Choice Scarf: x1.5"},
    {.key = "booster", .type = SETTING_SWITCH, .help = "Protosynthesis or Quark Drive: x1.5"},
    {.key = "tailwind", .type = SETTING_SWITCH, .help = "x2"},
    {.key = "ability", .type = SETTING_SWITCH, .help = "a weather ability or Unburden: x2"},
    {.key = "iron-ball", .type = SETTING_SWITCH, .help = "x0.5"},
    {.key = "paralysis", .type = SETTING_SWITCH, .help = "x0.5"},
    {0},
};

struct build {
    struct speed_rules rules;
    int base, iv, evs, points;
    enum speed_nature nature;
    struct speed_modifiers modifiers;
};

static bool read_choice(const struct args *args, const char *flag, const char *const *names,
                        size_t count, int *index, struct error *error)
{
    const char *text = args_value(args, flag);
    return !text || parse_choice(text, names, count, index, error) ||
           FAIL_WITHIN(error, 0, "--%s", flag);
}

static bool read_nature(const struct args *args, enum speed_nature *effect, struct error *error)
{
    static const char *const signs[] = {"-", "0", "+"};
    int named = args_has(args, "nature") ? nature_find(args_value(args, "nature")) : -1, sign = 1;
    if (named < 0 && !read_choice(args, "nature", signs, COUNT_OF(signs), &sign, error))
        return false;
    *effect = named < 0 ? (enum speed_nature)(NATURE_MINUS + sign) : nature_on_speed(named);
    return true;
}

static bool read_build(const struct args *args, struct build *build, struct error *error)
{
    const char *species = args_value(args, "species");
    int standard = !args_has(args, "points");
    *build = (struct build){.rules = speed_rules_default(RULES_STANDARD),
                            .iv = SPEED_MOST_IV,
                            .modifiers = {.scarf = args_has(args, "scarf"),
                                          .booster = args_has(args, "booster"),
                                          .tailwind = args_has(args, "tailwind"),
                                          .ability = args_has(args, "ability"),
                                          .iron_ball = args_has(args, "iron-ball"),
                                          .paralysis = args_has(args, "paralysis")}};
    bool ok =
        read_choice(args, "rules", &speed_rules_names[RULES_CHAMPIONS], 2, &standard, error) &&
        read_nature(args, &build->nature, error) &&
        (!species || speed_species_base(species, &build->base, error)) &&
        args_int(args, "base", 0, SPEED_MOST_BASE, &build->base, error) &&
        args_int(args, "level", 1, SPEED_MOST_LEVEL, &build->rules.level, error) &&
        args_int(args, "iv", 0, SPEED_MOST_IV, &build->iv, error) &&
        args_int(args, "evs", 0, SPEED_MOST_OLD_EVS, &build->evs, error) &&
        args_int(args, "points", 0, SPEED_MOST_POINTS, &build->points, error) &&
        args_int(args, "stage", -SPEED_MOST_STAGE, SPEED_MOST_STAGE, &build->modifiers.stage,
                 error);
    build->rules.kind = standard ? RULES_STANDARD : RULES_CHAMPIONS;
    return ok;
}

static struct report *stat_report(const struct build *build)
{
    int stat = build->rules.kind == RULES_CHAMPIONS
                   ? speed_stat_champions(build->base, build->points, build->nature)
                   : speed_stat_standard(build->base, build->rules.level, build->iv, build->evs,
                                         build->nature);
    int speed = speed_in_battle(stat, &build->modifiers);
    struct strbuf rules = {0};
    speed_rules_describe(&build->rules, &rules);
    struct report *report = report_new("Base speed %d; %s", build->base, rules.data);
    strbuf_free(&rules);
    struct table *table = report_add_table(report, NULL, (const char *[]){"Stat", "Speed", NULL});
    table_add_count(table, stat);
    table_add_count(table, speed);
    report->json = json_pack("{si si}", "stat", stat, "speed", speed);
    return report;
}

static enum status run(const struct args *args)
{
    if (args_has(args, "base") == args_has(args, "species"))
        return cli_usage(args, "expected one of --base and --species");
    if (args_has(args, "evs") && args_has(args, "points"))
        return cli_usage(args, "choose one of --evs and --points");
    struct build build;
    struct error error;
    if (!read_build(args, &build, &error))
        return cli_fail(NULL, &error);
    if (build.rules.kind == RULES_STANDARD && args_has(args, "points"))
        return cli_usage(args, "standard rules count EVs, not points");
    if (build.rules.kind == RULES_CHAMPIONS &&
        (args_has(args, "evs") || build.iv != SPEED_MOST_IV || build.rules.level != 50))
        return cli_usage(args, "champions rules count points, always at level 50 with 31 IVs");
    return cli_report(args, stat_report(&build));
}

const struct command stat_command = {
    .name = "stat",
    .operands = "(--base N | --species NAME)",
    .summary = "Work out one Pokémon's Speed stat, and its speed in battle.",
    .example = "stat --species Garchomp --evs 252 --nature + --scarf",
    .flags = (const struct setting[]){{.include = stat_flags}, {.include = output_flags}, {0}},
    .run = run,
};
