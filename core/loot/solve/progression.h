/* Every item's chance through the whole game. */
#pragma once

#include "core/loot/solve/odds.h"

struct loot_progression {
    /* A column for each stage of a short game; otherwise for each span over which nothing changes,
     * or for an even sample of those. */
    struct loot_spans spans;
    bool sampled;
    double lowest, highest; /* of the chances that are not 0 */
    enum method method;     /* the roughest that any column needed */
    double *chances; /* per opening, at [item × spans.count + span]; NaN where it is not live */
};

/* Covers the stages that the rows name, and the one after if it differs and a row's range is open.
 * Release with loot_progression_free() either way. */
bool loot_progression(const struct loot_model *model, const struct cancel *cancel,
                      struct loot_progression *progression, struct error *error);
void loot_progression_free(struct loot_progression *progression);
