/* The whole game's progression, as a table and as a chart. */
#pragma once

#include "core/loot/solve/progression.h"
#include "core/report/report.h"

enum { LOOT_MAPPED_ITEMS = 200 }; /* as many as a picture can tell apart */

/* Stage × item, for at most `most` items from `first`, on the scale of them all. */
struct chart *loot_map_chart(const struct loot_model *model,
                             const struct loot_progression *progression, size_t first, size_t most);
/* One item's chance across the stages. */
struct chart *loot_curve_chart(const struct loot_model *model,
                               const struct loot_progression *progression, int item);

/* The numbers behind the curve of `item`, or behind the map if that is -1; and the chart. */
struct report *loot_stage_report(const struct loot_model *model,
                                 const struct loot_progression *progression, int item,
                                 enum report_form form);
