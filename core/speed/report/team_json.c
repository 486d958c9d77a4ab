#include "core/speed/model/nature.h"
#include "core/speed/report/team.h"

static json_t *json_of_spread(const struct team_line *line, struct team_rung rung)
{
    const struct team_member *member = line->runner.member;
    return json_pack("{si si ss ss si si si}", "amount", rung.spread.amount, "iv", rung.spread.iv,
                     "nature", speed_nature_sign(rung.spread.nature), "nature_name",
                     nature_name(nature_retuned(member->nature, rung.spread.nature)), "stat",
                     team_stat(&line->runner, rung.spread), "speed", rung.speed, "overspent",
                     team_overspend(member, rung.spread));
}

static json_t *json_of_standing(struct team_standing standing)
{
    return json_pack("{so so}", "first", json_of_real(standing.first), "tie",
                     json_of_real(standing.tie));
}

static json_t *json_of_crowd(const struct team_analysis *analysis, const struct team_crowd *crowd)
{
    json_t *list = json_array();
    for (int i = 0; i < crowd->count; i++) {
        char *name = team_rival_name(analysis, crowd->named[i].entry);
        json_array_append_new(list, json_pack("{so so}", "name", json_of_text(name), "share",
                                              json_of_real(crowd->named[i].share)));
        free(name);
    }
    return list;
}

static json_t *json_of_breakpoints(const struct team_analysis *analysis,
                                   const struct team_line *line)
{
    json_t *list = json_array();
    for (int i = 0; i < line->breakpoint_count; i++) {
        const struct team_breakpoint *point = &line->breakpoints[i];
        json_t *json = json_of_spread(line, point->rung);
        json_object_update_new(json, json_of_standing(point->standing));
        json_object_update_new(json, json_pack("{so sb so so}", "gain", json_of_real(point->gain),
                                               "worthwhile", point->worthwhile, "overtakes",
                                               json_of_crowd(analysis, &point->overtaken), "ties",
                                               json_of_crowd(analysis, &point->tied)));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *json_of_choices(const struct team_line *line, const struct team_choices *choices)
{
    json_t *list = json_array();
    for (int i = 0; i < choices->count; i++)
        json_array_append_new(list, json_of_spread(line, choices->items[i]));
    return list;
}

static json_t *json_of_line(const struct team_analysis *analysis, const struct team_line *line)
{
    const struct team_member *member = line->runner.member;
    json_t *json = json_pack("{so si si ss si}", "name", json_of_text(line->name), "slot",
                             member->slot + 1, "base", line->runner.base, "unit",
                             member->in_evs ? "evs" : "points", "level", member->level);
    json_object_update_new(json,
                           json_of_spread(line, (struct team_rung){member->spread, line->speed}));
    json_object_update_new(
        json,
        json_pack("{so so si so}", "ladder",
                  analysis->basis == TEAM_LADDER ? json_of_standing(line->standings[TEAM_LADDER])
                                                 : json_null(),
                  "equilibrium", json_of_standing(line->standings[TEAM_EQUILIBRIUM]), "wasted",
                  line->waste, "breakpoints", json_of_breakpoints(analysis, line)));
    if (analysis->team.target.description) {
        json_object_set_new(json, "beat", json_of_choices(line, &line->beat));
        json_object_set_new(json, "under", json_of_choices(line, &line->under));
    }
    return json;
}

json_t *team_json(const struct team_analysis *analysis)
{
    const struct speed_scenario *scenario = analysis->scenario;
    const struct team_target *target = &analysis->team.target;
    json_t *members = json_array();
    ARRAY_EACH (line, analysis->lines)
        json_array_append_new(members, json_of_line(analysis, line));
    struct strings notes = {0};
    team_add_notes(analysis, &notes);
    json_t *json = json_pack(
        "{ss so so ss so sb so so so}", "rules", speed_rules_names[scenario->rules.kind], "epsilon",
        json_of_real(scenario->epsilon), "exploitability",
        json_of_real(analysis->metagame->exploitability), "basis",
        analysis->basis == TEAM_LADDER ? "ladder" : "equilibrium", "coverage",
        json_of_real(speed_population_coverage(&scenario->population)), "trick_room",
        analysis->team.trick_room, "target",
        target->description ? json_pack("{so si}", "description", json_of_text(target->description),
                                        "speed", target->speed)
                            : json_null(),
        "members", members, "notes", json_of_strings(&notes));
    strings_free(&notes);
    return json;
}
