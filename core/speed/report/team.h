/* A team's analysis in words, tables and a chart. */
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

/* What one line could do. */
struct team_advice {
    struct table *table;
    struct chart *chart;
};

/* The workings of the team's report, whose first table has a row for each line. */
struct team_answer {
    struct team_analysis *analysis;
    ARRAY(struct team_advice) advice; /* for the screen: one for each line */
};

/* Its target first, then what buys nothing, then its breakpoints. */
struct team_options team_options(const struct team_analysis *analysis,
                                 const struct team_line *line);
void team_options_free(struct team_options *options);
/* A row for each option of that line; or, if it is NULL, of every line. */
struct table *team_options_table(const struct team_analysis *analysis,
                                 const struct team_line *line);
/* Adds "our side: tailwind · Trick Room", or nothing for a plain battle. */
void team_describe_battle(const struct team *team, struct strbuf *out);
/* Adds the figures and the members, for JSON and CSV. */
void team_add_data(struct report *report, const struct team_analysis *analysis);
/* The entry's name, or "base 102". */
char *team_rival_name(const struct team_analysis *analysis, size_t entry);
