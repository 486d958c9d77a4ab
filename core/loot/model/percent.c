#include "core/loot/model/percent.h"

#include "core/base/number.h"

/* Percentages with unlike denominators could make a total of any length. */
enum { MOST_BITS = 4096 };

struct event {
    int64_t stage;
    mpq_srcptr weight;
    bool ends;
};

static int by_stage(const void *a, const void *b)
{
    int64_t first = ((const struct event *)a)->stage, second = ((const struct event *)b)->stage;
    return (first > second) - (first < second);
}

static bool is_all_percentages(const struct loot_pool *pool)
{
    ARRAY_EACH (entry, pool->entries)
        if (!loot_is_candidate(entry) || entry->situational ||
            (!entry->percent && mpq_sgn(entry->weight)))
            return false;
    return pool->mode != LOOT_CHANCE;
}

static void add_total(struct loot_totals *totals, struct range stages, mpq_srcptr sum)
{
    struct loot_total *last = totals->count ? &ARRAY_LAST(*totals) : NULL;
    if (last && last->stages.last + 1 == stages.first && mpq_equal(last->sum, sum)) {
        last->stages.last = stages.last;
        return;
    }
    ARRAY_PUSH(*totals, (struct loot_total){.stages = stages});
    mpq_init(ARRAY_LAST(*totals).sum);
    mpq_set(ARRAY_LAST(*totals).sum, sum);
}

void loot_wrong_totals(const struct loot_pool *pool, struct range within, size_t most,
                       struct loot_totals *totals)
{
    if (!is_all_percentages(pool))
        return;
    ARRAY(struct event) events = {0};
    ARRAY_EACH (entry, pool->entries) {
        struct range live =
            loot_stages_overlap(entry->stages, loot_stages_overlap(pool->stages, within));
        if (live.first <= live.last) {
            ARRAY_PUSH(events, (struct event){live.first, entry->weight, false});
            ARRAY_PUSH(events, (struct event){live.last + 1, entry->weight, true});
        }
    }
    if (events.count)
        qsort(events.items, events.count, sizeof *events.items, by_stage);
    mpq_t sum;
    mpq_init(sum);
    for (size_t i = 0; i + 1 < events.count && totals->count < most; i++) {
        const struct event *event = &events.items[i];
        (event->ends ? mpq_sub : mpq_add)(sum, sum, event->weight);
        if (rational_bits(sum) > MOST_BITS)
            break;
        if (event[1].stage > event->stage && mpq_sgn(sum) && mpq_cmp_ui(sum, 1, 1) != 0)
            add_total(totals, (struct range){event->stage, event[1].stage - 1}, sum);
    }
    mpq_clear(sum);
    ARRAY_FREE(events);
}

void loot_totals_free(struct loot_totals *totals)
{
    ARRAY_EACH (total, *totals)
        mpq_clear(total->sum);
    ARRAY_FREE(*totals);
}

void loot_total_describe(const struct loot_total *total, bool staged, struct strbuf *out)
{
    strbuf_add(out, "the percentages total ");
    loot_weight_format(total->sum, true, out);
    strbuf_add(out, staged ? ", not 100%, on " : ", not 100%");
    if (staged)
        loot_stages_describe(total->stages, out);
}

void loot_weight_format(mpq_srcptr weight, bool percent, struct strbuf *out)
{
    mpq_t shown;
    mpq_init(shown);
    mpq_set_ui(shown, percent ? 100 : 1, 1);
    mpq_mul(shown, shown, weight);
    rational_format(shown, out);
    strbuf_add(out, percent ? "%" : "");
    mpq_clear(shown);
}
