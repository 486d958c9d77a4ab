#include "src/speed.h"

/* Each is also the key of a row. */
const struct setting speed_rule_flags[] = {
    {.key = "epsilon",
     .argument = "E",
     .help = "what a point must overtake to be worth buying (default: suits the field)"},
    {.key = "rules", .argument = "simple|champions|standard", .help = "what can be bought"},
    {.key = "levels",
     .argument = "N",
     .help = "under simple rules, points run from 0 to N-1 (default 4)"},
    {.key = "level",
     .argument = "N",
     .help = "under standard rules, the Pokémon's level (default 50)"},
    {.key = "nature-cost",
     .argument = "N",
     .help = "the points that a + nature counts as (default 15)"},
    {.key = "method",
     .argument = "maxent|lp",
     .help = "the equilibrium of largest entropy, or a vertex of the minimax LP"},
    {0},
};

void speed_set_from_flag(struct section *draft, const char *key, const char *value)
{
    section_remove_all(draft, key);
    section_set(draft, key, value);
}

void speed_apply_rule_flags(const struct args *args, struct section *draft)
{
    for (const struct setting *flag = speed_rule_flags; flag->key; flag++)
        if (args_has(args, flag->key))
            speed_set_from_flag(draft, flag->key, args_value(args, flag->key));
}

struct section *speed_open(const struct args *args, const char *path, enum status *status)
{
    size_t index;
    struct document *document = cli_open_section(args, path, KIND_SPEED, &index);
    *status = document ? STATUS_DONE : STATUS_BAD_INPUT;
    if (!document)
        return NULL;
    struct section *draft = section_draft(document->sections.items[index]);
    document_release(document);
    speed_apply_rule_flags(args, draft);
    return draft;
}

enum status speed_check_rule_flags(const struct args *args, enum speed_rules_kind kind)
{
    const char *misplaced = NULL;
    if (args_has(args, "levels") && kind != RULES_SIMPLE)
        misplaced = "levels";
    else if (args_has(args, "level") && kind != RULES_STANDARD)
        misplaced = "level";
    else if (args_has(args, "nature-cost") && kind == RULES_SIMPLE)
        misplaced = "nature-cost";
    return misplaced ? cli_usage(args, "--%s has no meaning under %s rules; see --rules", misplaced,
                                 speed_rules_names[kind])
                     : STATUS_DONE;
}

enum status speed_read(const struct args *args, const char *path, const struct section *section,
                       struct speed_scenario *scenario)
{
    struct problems problems = {0};
    struct error error;
    bool ok = speed_scenario_read(section, scenario, &problems, &error), from_flag = false;
    size_t warnings = 0;
    for (size_t i = 0; i < problems.count; i++) {
        const struct problem *problem = &problems.items[i];
        if (problem->severity == SEVERITY_ERROR) {
            from_flag = problem->row >= 0 && problem->line == 0;
            break;
        }
        warnings++;
    }
    cli_warn(path, &(struct problems){problems.items, warnings, warnings});
    problems_free(&problems);
    if (ok)
        return speed_check_rule_flags(args, scenario->rules.kind);
    if (!from_flag && path)
        error.line = MAX(error.line, 1);
    return cli_fail(from_flag ? NULL : path, &error);
}
