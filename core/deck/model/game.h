/* The card games and how each one starts. A new game is one row of the table in game.c. */
#pragma once

#include "core/base/error.h"

#define TAG_BASIC "basic"
#define TAG_LAND "land"

/* core/deck/model/mulligan.h spells out each procedure. */
enum deck_mulligan {
    MULLIGAN_NONE,
    MULLIGAN_FOR_BASIC, /* forced, until the hand has a Basic */
    MULLIGAN_LONDON,    /* deal again, and bottom a card for each mulligan */
    MULLIGAN_PARTIAL,   /* once, replace some of the cards */
    MULLIGAN_REDEAL,    /* once, replace the hand */
};

struct deck_game {
    const char *name;       /* as typed: "pokemon" */
    const char *title;      /* as shown: "Pokémon" */
    const char *prize_name; /* "prizes", "Life" */
    const char *key_tag;    /* the tag that a list does not state but the odds need; or NULL */
    const char *cards;      /* the game whose card data it uses; or NULL */
    int least_cards;        /* in a legal deck; 0 for no bound */
    int most_cards;
    int most_copies; /* of an ordinary card; 0 for no bound */
    int hand;
    int prizes; /* cards set aside after the hand is kept */
    enum deck_mulligan mulligan;
    int free_mulligans;      /* London mulligans that cost no card */
    bool method_unpublished; /* the user chooses how the hand gets its Basic */
    bool prizes_vary;        /* from deck to deck */
    bool first_player_draws; /* on turn 1 */
};

enum { DECK_GAME_COUNT = 9 };

/* The first is "none": a hand of 7 and no mulligan. */
extern const struct deck_game deck_games[DECK_GAME_COUNT];
extern const char *const deck_game_names[DECK_GAME_COUNT]; /* in the same order */

/* The game of that name or title, in any case; or NULL, with an error that lists the names. */
const struct deck_game *deck_game_find(const char *name, struct error *error);
/* Whether the player decides on mulligans, so that a keep rule makes sense. */
bool deck_game_has_keep_rule(const struct deck_game *game);
