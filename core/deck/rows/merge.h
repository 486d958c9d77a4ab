/* Taking a new version of a deck's list. */
#pragma once

#include "core/workspace/section.h"

/* Whether `list` looks like a version of `deck`: it is for the same game, and half of its names or
 * more are there already. */
bool deck_is_version_of(const struct section *list, const struct section *deck);

/* Replaces the draft's cards, and its game if the list has one, with those of `list`. Cards that
 * stay keep the user's tags and comments. A card that leaves stays with no copies if a question, a
 * rule or an effect would otherwise lose its name or a tag. Marks of cards seen are dropped. */
void deck_edit_replace_list(struct section *draft, const struct section *list);
