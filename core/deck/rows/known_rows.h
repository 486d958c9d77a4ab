/* Copying what the program knows of a card's effect into a [deck] section, as `known-effect` rows.
 */
#pragma once

#include "core/workspace/section.h"

/* Adds the rows of one card, or of every card for NULL, unless it has some; and the tags that those
 * effects look for. */
void known_rows_add(struct section *draft, const char *card);
/* After the list has been replaced: drops the rows of cards that have gone, and adds the others. */
void known_rows_refresh(struct section *draft);
