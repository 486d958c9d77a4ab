/* Telling a card's name from the set and number that follow it. */
#pragma once

#include "core/deck/formats/decklist.h"

/* Moves a printing that is plain in any game, such as (XLN) 179 or OP01-016, out of the name. */
void printing_take_marked(struct listing *card);
/* Does the same for the bare LOR 79 of a Pokémon list and respells Magic's split cards. Then it
 * removes the quotes that protect a name from all this. The list's game must be set. */
void printing_settle(const struct decklist *list, struct listing *card);

/* The length of a Pokémon card's name without its bare printing, if it has one. */
size_t printing_bare_name_length(const char *name);
/* For a card that is not settled yet: has it a number like OP01-016, or a set like A2b? */
bool printing_is_one_piece(const struct listing *card);
bool printing_is_pocket(const struct listing *card);
