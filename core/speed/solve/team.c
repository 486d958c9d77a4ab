#include "core/speed/solve/team.h"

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
    int nature_cost = analysis->scenario->rules.nature_cost, waste = member->spread.amount;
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
        line.breakpoint_count = team_breakpoints(&line.runner, rivals, analysis->scenario->epsilon,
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

static bool read_team(const struct section *section, struct team_analysis *analysis,
                      struct problems *problems, struct error *error)
{
    if (!team_read(section, analysis->scenario, &analysis->team, problems, error))
        return false;
    if (!analysis->team.members.count)
        return refuse(section, TEAM_MEMBER, "the team has no known species", problems, error);
    return analysis->scenario->rules.kind != RULES_SIMPLE ||
           refuse(section, "rules", "a team needs champions or standard rules, not simple ones",
                  problems, error);
}

struct team_analysis *team_analyse(const struct section *section, struct team_metagame *earlier,
                                   const struct cancel *cancel, struct problems *problems,
                                   struct error *error)
{
    struct team_metagame *metagame = team_metagame(section, earlier, cancel, problems, error);
    if (!metagame)
        return NULL;
    struct team_analysis *analysis = xmalloc(sizeof *analysis);
    *analysis = (struct team_analysis){.metagame = metagame, .scenario = &metagame->scenario};
    if (!read_team(section, analysis, problems, error)) {
        team_analysis_free(analysis);
        return NULL;
    }
    analysis->basis = metagame->fields[TEAM_LADDER].count ? TEAM_LADDER : TEAM_EQUILIBRIUM;
    for (int field = 0; field < TEAM_FIELDS; field++)
        analysis->rivals[field] = team_rivals(&analysis->team, &metagame->fields[field]);
    ARRAY_EACH (member, analysis->team.members)
        add_member(analysis, member);
    return analysis;
}

void team_analysis_free(struct team_analysis *analysis)
{
    if (!analysis)
        return;
    team_metagame_release(analysis->metagame);
    team_free(&analysis->team);
    for (int field = 0; field < TEAM_FIELDS; field++)
        ARRAY_FREE(analysis->rivals[field]);
    ARRAY_FREE(analysis->lines);
    free(analysis);
}
