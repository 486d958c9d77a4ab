/* A Magic deck as its mana sees it: what each card makes, and which spells are asked about.
 *
 * Start from mana_base_new(), set the sources and add the spells, and call
 * mana_base_finish(). From then on it never changes, so any thread may read it. */
#pragma once

#include "core/deck/model/plan.h"
#include "core/dex/mana.h"

enum {
    MANA_MOST_TURNS = 20,
    MANA_MOST_HAND = 12, /* so that the cards seen fit the bits of a word */
    MANA_MOST_KINDS = 250,
    MANA_MOST_SPELLS = 500,
    MANA_ROUND_GOALS = 32,
    MANA_LANES = 16,
};

/* Amounts of mana, for ruling a spell out at a glance. Lane 0 is all mana, the next six are the
 * colours, and the rest are the sets of colours in `lane_colours`. */
typedef uint8_t mana_lanes __attribute__((vector_size(MANA_LANES)));

/* A source in play, with any choice made. */
struct mana_form {
    mana_lanes reach; /* the most that it could make */
    uint64_t key;
    int kind;
    uint16_t types;
    uint8_t plain;     /* the colours of one mana that it makes with no strings attached */
    bool has_choice;   /* some ability takes mana, or makes more than one */
    int ability_count; /* but for the plain ones */
    struct mana_ability abilities[MANA_MOST_ABILITIES];
};

/* When a land is best played: one that may enter tapped early, and one that needs others late. */
enum mana_pace { PACE_EARLY, PACE_ANY, PACE_LATE, PACES };

/* The cards that behave alike. */
struct mana_kind {
    mana_lanes reach, reach_when_drawn; /* the latter on the very turn that it is drawn */
    struct mana_source source;
    bool land;
    bool tapped;        /* it never makes mana on the turn that it is played */
    bool worth_waiting; /* with it, a turn without a land may be the better line */
    enum mana_pace pace;
    uint8_t colours;       /* that it makes or fetches */
    struct mana_cost cost; /* these two are an accelerant's */
    uint32_t spell_kinds;
    size_t first_form, form_count;
    ARRAY(int) targets;                 /* the kinds that it fetches */
    uint64_t keys[MANA_MOST_TURNS + 1]; /* by the turn on which it is seen */
};

/* A cost to be paid on one turn. Spells that ask the same share one. */
struct mana_goal {
    mana_lanes need;
    struct mana_cost cost;
    uint32_t spell_kinds;
    int turn;
    uint8_t palette; /* the colours that a mulligan keeps lands for */
    int lands;       /* that are enough for it */
    int colourless;  /* the goal that asks for as much mana of any colours */
};

/* Goals of one turn, which are judged together. */
struct mana_round {
    int turn, count;
    uint32_t shown; /* those that a spell has */
    int goals[MANA_ROUND_GOALS];
};

struct mana_card {
    char *name;
    int copies, kind;
    int group; /* in the plan */
};

struct mana_spell {
    char *name, *cost;
    char *owner; /* the name on its row; NULL for a cost that stands in for a spell */
    int card;    /* NO_KIND for that, and for a commander */
    int turn;
    int goal; /* NO_KIND if the game does not last so long */
};

/* Release with mana_base_free(), whether it was finished or not. */
struct mana_base {
    struct deck_plan plan; /* for the hand and its mulligans */
    bool second;
    int last_turn;
    ARRAY(struct mana_card) cards; /* the deck's, and last its blanks */
    ARRAY(struct mana_kind) kinds;
    ARRAY(struct mana_form) forms;
    ARRAY(struct mana_spell) spells;
    ARRAY(struct mana_goal) goals;
    ARRAY(struct mana_round) rounds; /* in rising order of their turns */
    uint8_t lane_colours[MANA_LANES];
};

/* Fails if the deck cannot be dealt, or its keep rule is wrong. */
bool mana_base_new(const struct deck *deck, bool second, struct mana_base *base,
                   struct error *error);
/* Says what a card does. `cost` is an accelerant's, and NULL for a land. */
bool mana_base_set_source(struct mana_base *base, size_t card, const struct mana_source *source,
                          const struct mana_cost *cost, uint32_t spell_kinds, struct error *error);
/* Takes over the spell's strings, and fills in its goal. The cost has no X left in it. */
void mana_base_add_spell(struct mana_base *base, struct mana_spell spell,
                         const struct mana_cost *cost, uint32_t spell_kinds);
void mana_base_finish(struct mana_base *base);
void mana_base_free(struct mana_base *base);

/* The cards drawn by that turn. */
static inline int mana_draws_by(const struct mana_base *base, int turn)
{
    return turn - !(base->second || base->plan.game->first_player_draws);
}

static inline mana_lanes lanes_max(mana_lanes a, mana_lanes b)
{
    mana_lanes greater = (mana_lanes)(a > b);
    return (a & greater) | (b & ~greater);
}

static inline mana_lanes lanes_min(mana_lanes a, mana_lanes b)
{
    return a + b - lanes_max(a, b);
}

static inline bool lanes_cover(mana_lanes have, mana_lanes need)
{
    mana_lanes lacking = (mana_lanes)(need > have);
    uint64_t halves[2];
    memcpy(halves, &lacking, sizeof halves);
    return !(halves[0] | halves[1]);
}
