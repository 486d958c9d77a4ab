/* The one place where what is known of a card becomes tags and fields on its row: from the
 * program's own tables, and from the user's card data, which wins over them.
 *
 * The user has the last word. A field that differs from the tables' is kept, a tag is not added
 * against a `not TAG` field, and Basic or land is decided only on a row that says `inferred` or
 * `unsure` of it. */
#pragma once

#include "core/deck/model/game.h"
#include "core/workspace/section.h"

/* Adds the facts of one card, or of every card for NULL, by the draft's game. A card that goes by a
 * number gets its name, and keeps the number as a tag or a printing. */
void deck_edit_facts(struct section *draft, const char *card);
/* The row that a card of this name would get; NULL if nothing is known of it. */
struct row *deck_look_up(const struct deck_game *game, const char *name);

/* Whether facts may give this tag, other than basic and land; and whether they may give a field. */
bool deck_tag_is_fact(const char *tag);
bool deck_field_is_fact(const char *name);

/* Whether card data would tell what kind of card the row is for. */
bool deck_row_is_unknown(const struct deck_game *game, const struct row *row);
/* Whether the card may have this tag though its row lacks it, since too little is known. */
bool deck_row_leaves_open(const struct deck_game *game, const struct row *row, const char *tag);
/* Whether the row is known to be for one real card, and is not a sketch such as `20 Other`. */
bool deck_row_is_real(const struct row *row);
