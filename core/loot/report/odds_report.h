/* The odds of every item, with what was assumed. */
#pragma once

#include "core/loot/solve/odds.h"
#include "core/report/report.h"

/* A table of 100,000 rows is too large to build in every form at once. */
enum loot_form { LOOT_FORM_READABLE, LOOT_FORM_CSV, LOOT_FORM_JSON };

/* Each of these takes the fractions out of `odds` as it goes. The JSON is always there, but has the
 * items only in that form. */
struct report *loot_odds_report(const struct loot_model *model, int64_t stage,
                                struct loot_odds *odds, enum loot_form form);
struct report *loot_run_report(const struct loot_model *model, struct range stages,
                               int64_t per_stage, struct loot_odds *odds, enum loot_form form);
/* Adds "a run of 2 openings on each of stages 1-3". */
void loot_run_describe(struct range stages, int64_t per_stage, struct strbuf *out);

/* A report with the table's name and `detail` as its title, and its settings in notes and JSON. */
struct report *loot_report_new(const struct loot_model *model, const char *detail);
/* The same, with the stage as the detail. */
struct report *loot_stage_report_new(const struct loot_model *model, int64_t stage);
/* Adds "luck 2, looting 3, killed_by_player off": all that the odds depend on. */
void loot_settings_describe(const struct loot_model *model, struct strbuf *out);
/* Adds a note for an answer that is not exact. */
void loot_note_method(struct report *report, enum method method);
/* Adds the number of tries to be that sure, as a count or as "never". */
void loot_tries_format(const struct number *chance, int percent, struct strbuf *out);
