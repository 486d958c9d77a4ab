/* The chances and amounts of a loot table, prepared for exactly fair draws. */
#pragma once

#include "core/loot/model/model.h"
#include "core/sim/alias.h"

struct coin {
    uint64_t threshold; /* ⌊chance · 2³²⌋ */
    mpq_srcptr chance;  /* borrowed; NULL if it always comes up */
};

struct coin coin_make(mpq_srcptr chance);
/* For the one word in 2³² that equals the threshold. */
bool coin_break_tie(const struct coin *coin, struct stream *stream);

static inline bool coin_toss(const struct coin *coin, struct stream *stream)
{
    if (!coin->chance)
        return true;
    uint32_t word = stream_word(stream);
    return word == coin->threshold ? coin_break_tie(coin, stream) : word < coin->threshold;
}

struct die {
    int64_t low;
    uint64_t span;             /* the highest face, less the lowest */
    struct alias_table *faces; /* NULL if all are equally likely */
};

bool die_make(struct die *die, const struct loot_amount *amount, struct error *error);
void die_free(struct die *die);
int64_t die_roll_any(const struct die *die, struct stream *stream);

static inline int64_t die_roll(const struct die *die, struct stream *stream)
{
    return die->span ? die_roll_any(die, stream) : die->low;
}
