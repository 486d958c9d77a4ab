/* The whole game's progression, as a table and as a chart. */
#pragma once

#include "core/report/report.h"
#include "core/solve/loot/progression.h"

/* Stage × item. The chart has the first items only, if there are more than can be told apart. */
struct chart *loot_map_chart(const struct loot_model *model,
                             const struct loot_progression *progression);
/* One item's chance across the stages. */
struct chart *loot_curve_chart(const struct loot_model *model,
                               const struct loot_progression *progression, int item);

/* The numbers behind the curve of `item`, or behind the map if that is -1; and the chart. */
struct report *loot_stage_report(const struct loot_model *model,
                                 const struct loot_progression *progression, int item, bool json);
