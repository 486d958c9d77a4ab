/* Further answers about a table, each added to a report made by loot_report_new(). */
#pragma once

#include "core/loot/solve/target.h"
#include "core/report/report.h"
#include "core/workspace/document.h"

/* The weights that meet a target, under the JSON key "target". */
void loot_report_target(struct report *report, const struct document *document, const char *name,
                        const struct loot_fits *fits);

/* The rolls, and the openings if those differ, to collect a set as for loot_collect(): "collect"
 * and "collect_openings". */
bool loot_report_collecting(struct report *report, const struct loot_model *model, int64_t stage,
                            const struct strings *names, const struct cancel *cancel,
                            struct error *error);

/* The table's own rows, added up by their value in a column: "subtotals". */
bool loot_report_subtotals(struct report *report, const struct document *document,
                           const struct loot_model *model, int64_t stage, const char *column,
                           const struct cancel *cancel, struct error *error);
