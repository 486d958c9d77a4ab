#include "core/solve/speed/team_metagame.h"

#include "core/solve/speed/solve.h"
#include "core/workspace/speed/team.h"

/* The next row that is not the team's, or NULL. */
static const struct row *next_row(const struct section *section, size_t *index)
{
    while (*index < section->rows.count) {
        const struct row *row = section->rows.items[(*index)++];
        if (!team_owns_row(row))
            return row;
    }
    return NULL;
}

/* An edit shares the rows that it leaves alone, so their addresses are enough. */
static bool same_but_for_team(const struct section *a, const struct section *b)
{
    for (size_t i = 0, j = 0;;) {
        const struct row *row = next_row(a, &i);
        if (row != next_row(b, &j))
            return false;
        if (!row)
            return true;
    }
}

struct team_metagame *team_metagame(const struct section *section, struct team_metagame *earlier,
                                    const struct cancel *cancel, struct problems *problems,
                                    struct error *error)
{
    if (earlier && same_but_for_team(section, earlier->section))
        return team_metagame_retain(earlier);
    struct team_metagame *metagame = xcalloc(1, sizeof *metagame);
    atomic_init(&metagame->references, 1);
    metagame->section = section_retain(section);
    const struct speed_scenario *scenario = &metagame->scenario;
    struct speed_equilibrium equilibrium;
    if (!speed_scenario_read(section, &metagame->scenario, problems, error) ||
        !speed_solve(&scenario->game, scenario->epsilon, scenario->method, cancel, &equilibrium,
                     error)) {
        team_metagame_release(metagame);
        return NULL;
    }
    metagame->fields[TEAM_LADDER] = speed_field_of_ladder(&scenario->population, &scenario->rules);
    metagame->fields[TEAM_EQUILIBRIUM] =
        speed_field_of_strategy(&scenario->population, &scenario->game, equilibrium.p);
    metagame->exploitability = equilibrium.exploitability;
    speed_equilibrium_free(&equilibrium);
    return metagame;
}

struct team_metagame *team_metagame_retain(struct team_metagame *metagame)
{
    if (metagame)
        atomic_fetch_add(&metagame->references, 1);
    return metagame;
}

void team_metagame_release(struct team_metagame *metagame)
{
    if (!metagame || atomic_fetch_sub(&metagame->references, 1) > 1)
        return;
    section_release(metagame->section);
    speed_scenario_free(&metagame->scenario);
    for (int field = 0; field < TEAM_FIELDS; field++)
        ARRAY_FREE(metagame->fields[field]);
    free(metagame);
}
