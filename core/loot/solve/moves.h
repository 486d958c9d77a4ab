/* Which items' odds differ between two versions of a table, and on which stages. */
#pragma once

#include "core/loot/solve/odds.h"

enum { LOOT_BEFORE, LOOT_AFTER, LOOT_VERSIONS };

/* One item, over stages on which its odds are level in both versions. */
struct loot_move {
    const char *item; /* borrowed from a model */
    size_t order;     /* of the item, among those of both */
    struct range stages;
    struct number chance[LOOT_VERSIONS], mean[LOOT_VERSIONS]; /* 0 where it is not live */
};

/* By item, and then by stage. */
struct loot_moves {
    struct loot_move *items;
    size_t count, capacity;
};

/* A difference that rounding or the noise of a simulation could explain is no move. Release with
 * loot_moves_free() either way. */
bool loot_moves(struct loot_model *const models[LOOT_VERSIONS], bool fractions,
                const struct cancel *cancel, struct loot_moves *moves, struct error *error);
void loot_moves_free(struct loot_moves *moves);
/* Whether two results differ by more than their methods could explain. */
bool loot_number_moved(const struct number *before, const struct number *after);
