#include "core/sim/deck/table.h"

/* Copies of a fixed size compile to a few vector moves, and most games need only one. */
enum { GROUPS_AT_ONCE = 8 };

void table_reset(struct card_table *table)
{
    const struct deck_plan *plan = &table->rules->plan;
    const size_t bytes = GROUPS_AT_ONCE * sizeof(int);
    table->group_count = plan->group_count;
    table->deck_size = plan->size;
    for (int first = 0; first < plan->group_count; first += GROUPS_AT_ONCE) {
        memcpy(&table->piles[PILE_DECK][first], &plan->sizes[first], bytes);
        for (int pile = PILE_DECK + 1; pile < PILES; pile++)
            memset(&table->piles[pile][first], 0, bytes);
        memset(&table->counts.in[ZONE_SEEN][first], 0, bytes);
    }
}

void table_move_all(struct card_table *table, enum pile from, enum pile to)
{
    for (int group = 0; group < table->group_count; group++)
        while (table->piles[from][group] > 0)
            table_move(table, group, from, to);
}

/* The group of the card at that place, when the cards lie in the order of their groups. */
static int group_at(const int *counts, int group_count, int place)
{
    int group = 0;
    for (int i = 0; i < group_count - 1; i++) {
        place -= counts[i];
        group += place >= 0;
    }
    return group;
}

void table_deal(struct card_table *table, int cards, enum pile to)
{
    for (int i = 0; i < cards; i++) {
        if (table->deck_size == 0)
            table_move_all(table, PILE_BOTTOM, PILE_DECK);
        if (table->deck_size == 0)
            return;
        int place = table->places ? *table->places++
                                  : (int)stream_below(table->stream, (uint32_t)table->deck_size);
        table_move(table, group_at(table->piles[PILE_DECK], table->group_count, place), PILE_DECK,
                   to);
    }
}

int table_pick(struct card_table *table, enum pile pile, deck_groups groups)
{
    int counts[DECK_MOST_GROUPS], total = 0;
    for (int group = 0; group < table->group_count; group++) {
        counts[group] = deck_groups_have(groups, group) ? table->piles[pile][group] : 0;
        total += counts[group];
    }
    return group_at(counts, table->group_count, (int)stream_below(table->stream, (uint32_t)total));
}
