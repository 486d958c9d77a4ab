#include "core/sim/deck/turns.h"

#include "core/sim/deck/need.h"

/* Takes the most useful cards that the play allows, one at a time, and none that would do harm. */
static void take_cards(struct card_table *table, const struct play *play, enum pile from)
{
    for (int taken = 0; taken < play->effect.take; taken++) {
        struct need need = need_measure(table);
        int best = -1, best_worth = -1;
        for (deck_groups left = play->takes; left; left &= left - 1) {
            int group = __builtin_ctzll(left);
            int worth = table->piles[from][group] ? need_worth(table, &need, group) : -1;
            if (worth > best_worth) {
                best = group;
                best_worth = worth;
            }
        }
        if (best < 0)
            return;
        table_move(table, best, from, play->effect.to_play ? PILE_PLAYED : PILE_HAND);
    }
}

static void resolve(struct card_table *table, const struct play *play)
{
    const struct effect *effect = &play->effect;
    if (effect->action == EFFECT_SEARCH || effect->action == EFFECT_SHUFFLE_DRAW)
        table_move_all(table, PILE_BOTTOM, PILE_DECK);
    if (effect->action == EFFECT_SEARCH) {
        take_cards(table, play, PILE_DECK);
    } else if (effect->action == EFFECT_DIG) {
        table_deal(table, effect->cards, PILE_ASIDE);
        take_cards(table, play, PILE_ASIDE);
        table_move_all(table, PILE_ASIDE, effect->discard_rest ? PILE_DISCARD : PILE_BOTTOM);
    } else {
        if (effect->action != EFFECT_DRAW)
            table_move_all(table, PILE_HAND,
                           effect->action == EFFECT_DISCARD_DRAW ? PILE_DISCARD : PILE_DECK);
        table_deal(table, effect->cards, PILE_HAND);
    }
}

static bool gives_up_the_hand(const struct play *play)
{
    return play->effect.action == EFFECT_DISCARD_DRAW || play->effect.action == EFFECT_SHUFFLE_DRAW;
}

/* The first play in the list that is held and allowed; or NULL. */
static const struct play *next_play(const struct card_table *table, int turn, uint64_t used)
{
    ARRAY_EACH (play, table->rules->plays) {
        bool barred = turn == 1 ? play->banned_on_first_turn : play->effect.first_turn;
        if (!table->piles[PILE_HAND][play->group] || barred || (play->limit & used))
            continue;
        if (!gives_up_the_hand(play) || need_measure(table).gap > 0)
            return play;
    }
    return NULL;
}

static bool is_settled(const struct card_table *table)
{
    return table->rules->stays_won && need_measure(table).gap == 0;
}

/* False if the game needs playing no further. */
static bool play_turn(struct card_table *table, int turn)
{
    uint64_t used = 0;
    for (const struct play *play; (play = next_play(table, turn, used));) {
        if (is_settled(table))
            return false;
        used |= play->limit;
        table_announce(table, SCENE_EFFECT, (int)(play - table->rules->plays.items));
        table_move(table, play->group, PILE_HAND, PILE_PLAYED);
        resolve(table, play);
    }
    return true;
}

void turns_play(struct card_table *table)
{
    const struct deck_plan *plan = &table->rules->plan;
    bool by_turn = plan->timing.moment == AT_TURN;
    int turns = by_turn ? plan->timing.number : 1;
    for (int turn = 1; turn <= turns; turn++) {
        table_announce(table, by_turn ? SCENE_TURN : SCENE_DRAWS, turn);
        table_deal(table, turn == 1 ? plan->draws - (turns - 1) : 1, PILE_HAND);
        if (!play_turn(table, turn))
            return;
    }
}
