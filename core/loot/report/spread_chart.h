/* Pictures and words for the answers to questions about what drops. */
#pragma once

#include "core/loot/solve/ask.h"
#include "core/report/report.h"

/* A histogram, with a line at each of loot_tenths. */
struct chart *loot_spread_chart(const struct loot_distribution *distribution, const char *count);
/* Adds "in one opening on stage 2", "in 10 openings" or "in a run of ...". */
void loot_run_phrase(const struct loot_model *model, struct loot_run run, struct strbuf *out);
void loot_note_shortcuts(struct report *report, struct loot_shortcuts shortcuts);
