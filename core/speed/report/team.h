/* A team's analysis in words, tables, a chart and JSON. */
#pragma once

#include "core/report/report.h"
#include "core/speed/solve/team.h"

/* One piece of advice for a line. */
struct team_option {
    bool possible; /* if not, there is only the reason */
    struct team_rung rung;
    char *reason;
};

struct team_options {
    struct team_option *items;
    size_t count, capacity;
};

/* The whole of it, as `oddsmith team` prints it. */
struct report *team_report(const struct team_analysis *analysis);

/* The parts, for the pane. The caller frees each. */

/* A row for each of the analysis's lines. */
struct table *team_standings_table(const struct team_analysis *analysis);
/* Its target first, then what buys nothing, then its breakpoints. */
struct team_options team_options(const struct team_analysis *analysis,
                                 const struct team_line *line);
void team_options_free(struct team_options *options);
/* A row for each option of that line; or, if it is NULL, of every line. */
struct table *team_options_table(const struct team_analysis *analysis,
                                 const struct team_line *line);
/* The chance of moving first against the amount spent: for that line under each nature, or, if it
 * is NULL, for every line under its own. */
struct chart *team_chart(const struct team_analysis *analysis, const struct team_line *line);
/* Adds "our side: tailwind · Trick Room", or nothing for a plain battle. */
void team_describe_battle(const struct team *team, struct strbuf *out);
void team_add_notes(const struct team_analysis *analysis, struct strings *notes);
json_t *team_json(const struct team_analysis *analysis);
/* The entry's name, or "base 102". */
char *team_rival_name(const struct team_analysis *analysis, size_t entry);
