/* The advice for a member, in a player's words. */
#include "core/speed/report/team.h"
#include "core/speed/report/words.h"

char *team_rival_name(const struct team_analysis *analysis, size_t entry)
{
    const struct speed_entry *rival = &analysis->scenario->population.entries.items[entry];
    return rival->name ? xstrdup(rival->name) : xformat("base %d", rival->base);
}

/* Names the two largest, and of those only the ones that matter to the step. */
static void add_crowd(const struct team_analysis *analysis, const char *verb,
                      const struct team_crowd *crowd, double least, struct strbuf *out)
{
    for (int i = 0; i < MIN(crowd->count, 2) && crowd->named[i].share >= least; i++) {
        char *name = team_rival_name(analysis, crowd->named[i].entry);
        strbuf_separate(out, i ? ", " : "; ");
        strbuf_addf(out, "%s%s", i ? "" : verb, name);
        free(name);
    }
}

static char *breakpoint_reason(const struct team_analysis *analysis,
                               const struct team_breakpoint *point)
{
    double least = MAX(point->overtaken.named[0].share, point->tied.named[0].share) / 4;
    struct strbuf text = {0};
    add_crowd(analysis, analysis->team.trick_room ? "gets under " : "overtakes ", &point->overtaken,
              least, &text);
    add_crowd(analysis, "ties ", &point->tied, least, &text);
    if (!point->worthwhile)
        strbuf_add(&text, " (under ε a point)");
    return strbuf_take(&text);
}

static void add_choices(struct team_options *options, const struct team_choices *choices,
                        const char *verb, int target)
{
    for (int i = 0; i < choices->count; i++) {
        char *reason = xformat("%s the target by %d%s", verb, abs(choices->items[i].speed - target),
                               i ? ", keeping its nature" : "");
        ARRAY_PUSH(*options, (struct team_option){true, choices->items[i], reason});
    }
}

static void add_remark(struct team_options *options, const char *reason)
{
    ARRAY_PUSH(*options, (struct team_option){.reason = xstrdup(reason)});
}

/* In the chance of moving first, rounded as it is shown. */
static double gain_at(const struct team_analysis *analysis, const struct team_line *line, int speed)
{
    const struct team_rivals *rivals = &analysis->rivals[analysis->basis];
    return speed_rounded_share(team_chance(rivals, speed) - team_chance(rivals, line->speed));
}

struct team_options team_options(const struct team_analysis *analysis, const struct team_line *line)
{
    struct team_options options = {0};
    const struct team_member *member = line->runner.member;
    const struct team_target *target = &analysis->team.target;
    add_choices(&options, &line->beat, "beats", target->speed);
    if (target->description && !line->beat.count)
        add_remark(&options, line->always_under ? "always slower than the target"
                                                : "at best ties the target");
    add_choices(&options, &line->under, "stays under", target->speed);
    if (target->description && !line->under.count && !line->always_under)
        add_remark(&options, "cannot get under the target");
    if (line->waste) {
        struct team_rung lean = {member->spread, 0};
        lean.spread.amount -= line->waste;
        lean.speed = team_speed(&line->runner, lean.spread);
        double gain = gain_at(analysis, line, lean.speed);
        char *reason = xformat("frees %d of its %s, and %s", line->waste, team_unit(member),
                               gain > 0   ? "moves first more often"
                               : gain < 0 ? "loses next to nothing"
                                          : "loses nothing");
        ARRAY_PUSH(options, (struct team_option){true, lean, reason});
    }
    for (int i = 0; i < line->breakpoint_count; i++) {
        char *reason = breakpoint_reason(analysis, &line->breakpoints[i]);
        ARRAY_PUSH(options, (struct team_option){true, line->breakpoints[i].rung, reason});
    }
    if (!line->breakpoint_count)
        add_remark(&options, "no spread gains another 1% of the field");
    return options;
}

void team_options_free(struct team_options *options)
{
    ARRAY_EACH (option, *options)
        free(option->reason);
    ARRAY_FREE(*options);
}

static void add_option(struct table *table, const struct team_analysis *analysis,
                       const struct team_line *line, const struct team_option *option)
{
    if (option->possible) {
        struct strbuf spread = {0};
        team_spread_format(line->runner.member, option->rung.spread, &spread);
        table_add_text(table, spread.data);
        strbuf_free(&spread);
        table_add_count(table, option->rung.speed);
        table_add_real(table, CELL_CHANGE, gain_at(analysis, line, option->rung.speed));
    }
    for (int column = 0; !option->possible && column < 3; column++)
        table_add_empty(table);
    table_add_text(table, option->reason);
}

struct table *team_options_table(const struct team_analysis *analysis, const struct team_line *line)
{
    static const char *const columns[] = {"Member", "Spread", "Speed", "Gain", "Why", NULL};
    bool ladder = analysis->basis == TEAM_LADDER;
    struct table *table = table_new(ladder ? "Other spreads, against the ladder"
                                           : "Other spreads, against the equilibrium",
                                    line ? columns + 1 : columns);
    ARRAY_EACH (each, analysis->lines) {
        /* A Mega of the same base speed would only repeat the rows above. */
        bool repeats = each != analysis->lines.items &&
                       each[-1].runner.member == each->runner.member &&
                       each[-1].runner.base == each->runner.base;
        if (line ? each != line : repeats)
            continue;
        struct team_options options = team_options(analysis, each);
        ARRAY_EACH (option, options) {
            if (!line)
                table_add_text(table, option == options.items ? each->name : "");
            add_option(table, analysis, each, option);
        }
        team_options_free(&options);
    }
    return table;
}
