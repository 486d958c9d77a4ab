/* Everything that is fixed about a simulated game. Shared by the files of this folder alone. */
#pragma once

#include "core/sim/deck/trials.h"

/* An effect in terms of the plan's groups. */
struct play {
    struct effect effect; /* without its strings */
    int group;            /* its card is alone in it */
    deck_groups takes;
    uint64_t limit; /* the bit that it shares with other once-a-turn cards; or 0 */
    bool banned_on_first_turn;
};

struct card_name {
    char *name;
    int group, copies;
};

struct bottom_memory;

struct deck_rules {
    struct trial_model model;
    struct deck_plan plan;
    ARRAY(struct play) plays;
    ARRAY(struct card_name) names; /* of all the cards, for the narrator */
    deck_groups playable;          /* the groups that have an effect */
    deck_groups asked;             /* those that `ask` counts among the cards seen */
    bool deals_prizes;             /* they are left in the deck when nothing could tell */
    bool stays_won;                /* no later card can undo a hit */
    struct bottom_memory *bottoms; /* NULL under BOTTOM_BY_NEED */
    struct deal_program *program;  /* NULL unless the vector kernels can deal this game */
};

/* The program for the rules, which the caller frees; or NULL if they are beyond the kernels. */
struct deal_program *deal_program_compile(const struct deck_rules *rules);
