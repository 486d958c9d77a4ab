#include "core/speed/report/team.h"

#include "core/base/text.h"
#include "core/speed/model/ladder.h"
#include "core/speed/model/nature.h"
#include "core/speed/report/class_table.h"
#include "core/speed/report/questions.h"
#include "core/speed/rows/team_words.h"

static bool is_built_in(const struct team_analysis *analysis)
{
    const char *population = section_get(analysis->metagame->section, "population");
    return population && text_same_name(population, SPEED_FULLY_EVOLVED);
}

/* A small pane has no room for the notes, so the title says how far the field can be trusted. */
static char *standings_title(const struct team_analysis *analysis)
{
    double coverage = speed_population_coverage(&analysis->scenario->population);
    const char *verb = analysis->team.trick_room ? "moved before" : "outsped";
    if (analysis->basis != TEAM_LADDER)
        return xformat("Share of the field %s (%s)", verb,
                       is_built_in(analysis) ? "all species alike" : "no real spreads");
    return xformat("Share of the field %s (ladder: %s%.0f%% known)", verb,
                   coverage < SPEED_ROUGH_COVERAGE ? "rough, " : "", 100 * coverage);
}

static struct table *standings_table(const struct team_analysis *analysis)
{
    static const char *const fields[TEAM_FIELDS] = {"Ladder", "Equilibrium"};
    char *title = standings_title(analysis);
    struct table *table = table_new(title, (const char *[]){"Member", "Spread", "Speed", NULL});
    free(title);
    for (int field = (int)analysis->basis; field < TEAM_FIELDS; field++) {
        table_field(table, NULL, fields[field]);
        table_field(table, NULL, "Ties");
    }
    table_field(table, NULL, "Wasted");
    ARRAY_EACH (line, analysis->lines) {
        struct strbuf spread = {0};
        team_spread_format(line->runner.member, line->runner.member->spread, &spread);
        strbuf_add(&spread, line->runner.member->scarf ? ", Scarf" : "");
        table_add_text(table, line->name);
        table_add_text(table, spread.data);
        strbuf_free(&spread);
        table_add_count(table, line->speed);
        for (int field = (int)analysis->basis; field < TEAM_FIELDS; field++) {
            speed_add_share(table, line->standings[field].first);
            speed_add_share(table, line->standings[field].tie);
        }
        table_add_count(table, line->waste);
    }
    return table;
}

static void add_curve(struct chart *chart, const char *name, const struct team_rivals *rivals,
                      const struct team_line *line, enum speed_nature nature)
{
    const struct team_member *member = line->runner.member;
    struct series *series = chart_add_series(chart, name, SERIES_LINE);
    struct team_spread spread = {0, member->spread.iv, nature};
    for (; spread.amount <= (member->in_evs ? SPEED_MOST_EVS : SPEED_MOST_POINTS);
         spread.amount += member->in_evs ? 4 : 1)
        series_add(series, spread.amount, team_chance(rivals, team_speed(&line->runner, spread)));
}

/* The chance of moving first against the amount spent: for that line under each nature, or, if it
 * is NULL, for every line under its own. */
static struct chart *team_chart(const struct team_analysis *analysis, const struct team_line *line)
{
    const struct team_rivals *rivals = &analysis->rivals[analysis->basis];
    const struct team_member *member = (line ? line : analysis->lines.items)->runner.member;
    char *title = xformat("What Speed buys %s", line ? line->name : "each member");
    char *unit = xformat("Speed %s", team_unit(member));
    struct chart *chart = chart_new(CHART_LINES, title, unit, "chance of moving first");
    free(title);
    free(unit);
    chart->x.unit = UNIT_COUNT;
    chart->y.unit = UNIT_CHANCE;
    if (!line) {
        ARRAY_EACH (each, analysis->lines)
            add_curve(chart, each->name, rivals, each, each->runner.member->spread.nature);
        return chart;
    }
    for (enum speed_nature nature = NATURE_PLUS; nature >= NATURE_MINUS; nature--)
        add_curve(chart, nature_name(nature_retuned(member->nature, nature)), rivals, line, nature);
    struct series *now = chart_add_series(chart, "now", SERIES_REFERENCE);
    series_add(now, 0, team_chance(rivals, line->speed));
    series_add(now, member->in_evs ? SPEED_MOST_EVS : SPEED_MOST_POINTS,
               team_chance(rivals, line->speed));
    return chart;
}

static void describe_side(const char *whose, const struct speed_modifiers *side, struct strbuf *out)
{
    struct strbuf words = {0};
    team_side_format(side, &words);
    if (words.length) {
        strbuf_separate(out, " · ");
        strbuf_addf(out, "%s side: %s", whose, words.data);
    }
    strbuf_free(&words);
}

void team_describe_battle(const struct team *team, struct strbuf *out)
{
    describe_side("our", &team->ours, out);
    describe_side("their", &team->theirs, out);
    if (team->trick_room) {
        strbuf_separate(out, " · ");
        strbuf_add(out, "Trick Room");
    }
}

static void add_notes(const struct team_analysis *analysis, struct strings *notes)
{
    const struct speed_scenario *scenario = analysis->scenario;
    int level = scenario->rules.kind == RULES_STANDARD ? scenario->rules.level : 50;
    bool levels_differ = false;
    ARRAY_EACH (member, analysis->team.members) {
        int over = team_overspend(member, member->spread);
        if (over)
            strings_addf(notes, "%s is %d over its total of %s: take that from another stat.",
                         member->name, over, team_unit(member));
        if (member->level != level && !levels_differ)
            strings_addf(notes, "%s is at level %d, but the field is at level %d.", member->name,
                         member->level, level);
        levels_differ |= member->level != level;
    }
    if (is_built_in(analysis))
        strings_add(notes, "The field holds every fully evolved species, all equally common.");
    if (analysis->basis != TEAM_LADDER)
        strings_add(notes,
                    "No real spreads are listed, so the advice rests on the equilibrium. Real "
                    "players are more extreme than it is: prefer a moveset or chaos file.");
    else if (speed_population_coverage(&scenario->population) < SPEED_ROUGH_COVERAGE)
        strings_add(notes, "The ladder's figures are rough, as many spreads are not listed. A full "
                           "chaos file has them all.");
    ARRAY_EACH (note, scenario->notes)
        strings_add(notes, *note);
}

static struct report *start_report(const struct team_analysis *analysis)
{
    struct strbuf title = {0};
    strbuf_addf(&title, "Team against %s · ", analysis->scenario->name);
    speed_rules_describe(&analysis->scenario->rules, &title);
    strbuf_add(&title, " · ε ");
    real_format(analysis->scenario->epsilon, &title);
    team_describe_battle(&analysis->team, &title);
    struct report *report = report_new("%s", title.data);
    strbuf_free(&title);
    ARRAY_PUSH(report->tables, standings_table(analysis));
    return report;
}

static void release_answer(void *data)
{
    struct team_answer *answer = data;
    ARRAY_EACH (advice, answer->advice) {
        table_free(advice->table);
        chart_free(advice->chart);
    }
    ARRAY_FREE(answer->advice);
    team_analysis_free(answer->analysis);
    free(answer);
}

static void release_metagame(void *data)
{
    team_metagame_release(data);
}

static struct report *ask(const struct inquiry *inquiry, struct error *error)
{
    struct effort effort = inquiry->effort;
    struct team_analysis *analysis =
        team_analyse(inquiry->section, effort.memo ? effort.memo->data : NULL, effort.cancel,
                     effort.warnings, error);
    if (!analysis)
        return NULL;
    if (effort.memo)
        held_replace(effort.memo,
                     (struct held){team_metagame_retain(analysis->metagame), release_metagame});

    struct report *report = start_report(analysis);
    struct team_answer *answer = xcalloc(1, sizeof *answer);
    answer->analysis = analysis;
    report->workings = (struct held){answer, release_answer};

    const struct team_target *target = &analysis->team.target;
    if (effort.form == FORM_SCREEN) {
        ARRAY_EACH (line, analysis->lines) {
            struct team_advice advice = {team_options_table(analysis, line),
                                         team_chart(analysis, line)};
            ARRAY_PUSH(answer->advice, advice);
        }
    } else {
        ARRAY_PUSH(report->tables, team_options_table(analysis, NULL));
        report->chart = team_chart(analysis, NULL);
        team_add_data(report, analysis);
        if (target->description)
            strings_addf(&report->notes, "Target: speed %d, %s.", target->speed,
                         target->description);
    }
    add_notes(analysis, &report->notes);
    return report;
}

const struct question_type team_question = {
    .key = "team",
    .name = "Team",
    .help = "a pasted team against the field: standing, breakpoints and targets",
    .command = "team",
    .checks = true,
    .answer = ask,
};
