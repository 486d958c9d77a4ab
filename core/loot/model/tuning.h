/* Moving some of a pool's weights while its locked rows keep their chances. */
#pragma once

#include "core/loot/model/stages.h"

struct loot_change {
    struct loot_place place;
    bool moved; /* else it is locked, and only follows */
    mpq_t weight;
};

/* The moved rows keep their proportions, and the free rows their weights. */
struct loot_tuning {
    ARRAY(struct loot_change) changes;
    mpq_t moved, unmoved; /* the sums of the present weights of the moved rows and the free ones */
    size_t moved_count;
    bool independent; /* it is a chance pool, where no row affects another */
};

/* Starts tuning the pool of the first of `live` for which `moves` holds; false if there is none.
 * Release with loot_tuning_free() either way. */
bool loot_tuning_start(struct loot_tuning *tuning, const struct loot_places *live,
                       bool (*moves)(const struct loot_entry *entry, int which), int which);
void loot_tuning_free(struct loot_tuning *tuning);
/* For `moves`. */
bool loot_entry_has_id(const struct loot_entry *entry, int id);
bool loot_entry_has_item(const struct loot_entry *entry, int item);

/* Sets the changes so that the moved rows weigh `weight` together. */
void loot_tuning_set(struct loot_tuning *tuning, mpq_srcptr weight);
/* Rounds the moved rows down or up, never to 0, and the locked ones to the nearest. */
void loot_tuning_round(struct loot_tuning *tuning, bool up);
/* What the moved rows now weigh together. */
void loot_tuning_weight(const struct loot_tuning *tuning, mpq_ptr weight);
