/* The one place where what is known of a card becomes tags and fields on its row.
 *
 * The user has the last word. A field that the row has is kept, a tag is not added against a `not
 * TAG` field, and Basic or land is decided only on a row that says `inferred` or `unsure` of it. */
#pragma once

#include "core/workspace/section.h"

/* Adds the facts of one card, or of every card for NULL, by the draft's game. */
void deck_edit_facts(struct section *draft, const char *card);

/* Whether facts may give this tag, other than basic and land; and whether they may give a field. */
bool deck_tag_is_fact(const char *tag);
bool deck_field_is_fact(const char *name);
