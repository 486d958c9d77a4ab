/* A name narrowed by facts: NAME "[" FACT ("and" FACT)* "]", where a FACT is ["not"] TAG or
 * "hp<=" N. */
#pragma once

#include "core/deck/model/deck.h"

/* Whether the text ends in such brackets, after a name. */
bool filter_is_written(const char *text);
/* For such a text: adds the cards that match to the set (see deck_new_set). */
bool filter_select(const struct deck *deck, const char *text, bool *set, struct error *error);
