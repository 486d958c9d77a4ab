/* Where an item drops: every table of a workspace that can give it. */
#pragma once

#include "core/loot/solve/search.h"

enum { LOOT_MOST_PATHS = 20 };

struct loot_origin {
    size_t section;
    struct number chance;       /* of at least one in an opening, under the table's settings */
    int64_t stage;              /* that this is on; -1 if the table has no stages */
    struct loot_settings needs; /* the switches that would change a chance of 0, if any do */
    struct number chance_then;
    ARRAY(struct strings) paths; /* tables, from this one to one that lists the item */
    bool more_paths;
};

/* Release with loot_origins_free(), whether they were found or not. */
struct loot_origins {
    char *item;                      /* as the tables spell it */
    ARRAY(struct loot_origin) found; /* the likeliest first */
    struct problems warnings;
};

/* The search's `index` is not used. With a stage of -1, each table is taken on the first stage on
 * which it gives the item. Fails if no table lists the item. */
bool loot_find_origins(const struct loot_search *search, struct loot_origins *origins,
                       struct error *error);
void loot_origins_free(struct loot_origins *origins);
