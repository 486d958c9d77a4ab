#include "core/solve/speed/team.h"

#include "core/solve/speed/solve.h"

static bool meet_fields(struct team_analysis *analysis, const struct cancel *cancel,
                        struct error *error)
{
    const struct speed_scenario *scenario = &analysis->scenario;
    struct speed_equilibrium equilibrium;
    if (!speed_solve(&scenario->game, scenario->epsilon, scenario->method, cancel, &equilibrium,
                     error))
        return false;
    struct speed_field fields[TEAM_FIELDS] = {
        [TEAM_LADDER] = speed_field_of_ladder(&scenario->population, &scenario->rules),
        [TEAM_EQUILIBRIUM] =
            speed_field_of_strategy(&scenario->population, &scenario->game, equilibrium.p)};
    analysis->basis = fields[TEAM_LADDER].count ? TEAM_LADDER : TEAM_EQUILIBRIUM;
    analysis->exploitability = equilibrium.exploitability;
    for (int field = 0; field < TEAM_FIELDS; field++) {
        analysis->rivals[field] = team_rivals(&analysis->team, &fields[field]);
        ARRAY_FREE(fields[field]);
    }
    speed_equilibrium_free(&equilibrium);
    return true;
}

static void aim(struct team_line *line, int target, int nature_cost)
{
    struct team_rung rungs[TEAM_MOST_RUNGS];
    int count = team_rungs(&line->runner, NATURE_PLUS, rungs);
    line->always_under = rungs[count - 1].speed < target;
    line->beat = team_beat(&line->runner, target, nature_cost);
    if (!line->always_under)
        line->under = team_stay_under(&line->runner, target, nature_cost);
}

static void add_member(struct team_analysis *analysis, const struct team_member *member)
{
    const struct team_rivals *rivals = &analysis->rivals[analysis->basis];
    int nature_cost = analysis->scenario.rules.nature_cost, waste = member->spread.amount;
    for (int forme = 0; forme < member->forme_count; forme++) {
        struct team_runner runner = team_runner(&analysis->team, member, forme);
        int own = team_waste(&runner, rivals);
        waste = MIN(waste, own);
    }
    for (int forme = 0; forme < member->forme_count; forme++) {
        struct team_line line = {.name = member->formes[forme].name,
                                 .runner = team_runner(&analysis->team, member, forme),
                                 .waste = waste};
        line.stat = team_stat(&line.runner, member->spread);
        line.speed = team_speed(&line.runner, member->spread);
        for (int field = (int)analysis->basis; field < TEAM_FIELDS; field++)
            line.standings[field] = team_standing(&analysis->rivals[field], line.speed);
        line.breakpoint_count = team_breakpoints(&line.runner, rivals, analysis->scenario.epsilon,
                                                 nature_cost, line.breakpoints);
        if (analysis->team.target.description)
            aim(&line, analysis->team.target.speed, nature_cost);
        ARRAY_PUSH(analysis->lines, line);
    }
}

/* Blames the first row with that key, if there is one. */
static bool refuse(const struct section *section, const char *key, const char *message,
                   struct problems *problems, struct error *error)
{
    int row = section_find(section, key, NULL);
    int line = row < 0 ? section->line : section->rows.items[row]->line;
    if (problems)
        problems_add(problems, SEVERITY_ERROR, line, "%s", message)->row = row;
    return FAIL_AT(error, line, "%s", message);
}

static bool read_section(const struct section *section, struct team_analysis *analysis,
                         struct problems *problems, struct error *error)
{
    if (!speed_scenario_read(section, &analysis->scenario, problems, error) ||
        !team_read(section, &analysis->scenario, &analysis->team, problems, error))
        return false;
    if (!analysis->team.members.count)
        return refuse(section, TEAM_MEMBER, "the team has no known species", problems, error);
    return analysis->scenario.rules.kind != RULES_SIMPLE ||
           refuse(section, "rules", "a team needs champions or standard rules, not simple ones",
                  problems, error);
}

struct team_analysis *team_analyse(const struct section *section, const struct cancel *cancel,
                                   struct problems *problems, struct error *error)
{
    struct team_analysis *analysis = xcalloc(1, sizeof *analysis);
    if (!read_section(section, analysis, problems, error) ||
        !meet_fields(analysis, cancel, error)) {
        team_analysis_free(analysis);
        return NULL;
    }
    ARRAY_EACH (member, analysis->team.members)
        add_member(analysis, member);
    return analysis;
}

void team_analysis_free(struct team_analysis *analysis)
{
    if (!analysis)
        return;
    speed_scenario_free(&analysis->scenario);
    team_free(&analysis->team);
    for (int field = 0; field < TEAM_FIELDS; field++)
        ARRAY_FREE(analysis->rivals[field]);
    ARRAY_FREE(analysis->lines);
    free(analysis);
}
