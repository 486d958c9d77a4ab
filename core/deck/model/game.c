#include "core/deck/model/game.h"

#include "core/base/parse.h"
#include "core/base/text.h"

const char *const deck_game_names[DECK_GAME_COUNT] = {
    "none", "pokemon", "pocket", "magic", "commander", "yugioh", "lorcana", "onepiece", "brawl"};

const struct deck_game deck_games[DECK_GAME_COUNT] = {
    {.name = "none",
     .title = "Any game",
     .hand = 7,
     .prize_name = "cards set aside",
     .first_player_draws = true},
    {.name = "pokemon",
     .title = "Pokémon",
     .cards = "pokemon",
     .least_cards = 60,
     .most_cards = 60,
     .most_copies = 4,
     .hand = 7,
     .prizes = 6,
     .prize_name = "prizes",
     .mulligan = MULLIGAN_FOR_BASIC,
     .first_player_draws = true,
     .key_tag = TAG_BASIC},
    {.name = "pocket",
     .title = "Pokémon Pocket",
     .cards = "pocket",
     .least_cards = 20,
     .most_cards = 20,
     .most_copies = 2,
     .hand = 5,
     .prize_name = "cards set aside",
     .mulligan = MULLIGAN_FOR_BASIC,
     .method_unpublished = true,
     .first_player_draws = true,
     .key_tag = TAG_BASIC},
    {.name = "magic",
     .title = "Magic",
     .cards = "magic",
     .least_cards = 60,
     .most_copies = 4,
     .hand = 7,
     .prize_name = "cards set aside",
     .mulligan = MULLIGAN_LONDON,
     .key_tag = TAG_LAND},
    {.name = "commander",
     .title = "Commander",
     .cards = "magic",
     .least_cards = 99,
     .most_cards = 99,
     .most_copies = 1,
     .hand = 7,
     .prize_name = "cards set aside",
     .mulligan = MULLIGAN_LONDON,
     .free_mulligans = 1,
     .first_player_draws = true,
     .key_tag = TAG_LAND},
    {.name = "yugioh",
     .title = "Yu-Gi-Oh!",
     .cards = "yugioh",
     .least_cards = 40,
     .most_cards = 60,
     .most_copies = 3,
     .hand = 5,
     .prize_name = "cards set aside"},
    {.name = "lorcana",
     .title = "Lorcana",
     .cards = "lorcana",
     .least_cards = 60,
     .most_copies = 4,
     .hand = 7,
     .prize_name = "cards set aside",
     .mulligan = MULLIGAN_PARTIAL},
    {.name = "onepiece",
     .title = "One Piece",
     .least_cards = 50,
     .most_cards = 50,
     .most_copies = 4,
     .hand = 5,
     .prizes = 5,
     .prize_name = "Life",
     .prizes_vary = true,
     .mulligan = MULLIGAN_REDEAL},
    {.name = "brawl",
     .title = "Brawl",
     .cards = "magic",
     .least_cards = 59,
     .most_cards = 99,
     .most_copies = 1,
     .hand = 7,
     .prize_name = "cards set aside",
     .mulligan = MULLIGAN_LONDON,
     .free_mulligans = 1,
     .key_tag = TAG_LAND},
};

const struct deck_game *deck_game_find(const char *name, struct error *error)
{
    int index;
    if (parse_choice(name, deck_game_names, DECK_GAME_COUNT, &index, error))
        return &deck_games[index];
    for (int i = 0; i < DECK_GAME_COUNT; i++)
        if (text_same_name(name, deck_games[i].title))
            return &deck_games[i];
    return NULL;
}

bool deck_game_has_keep_rule(const struct deck_game *game)
{
    return game->mulligan != MULLIGAN_NONE && game->mulligan != MULLIGAN_FOR_BASIC;
}
