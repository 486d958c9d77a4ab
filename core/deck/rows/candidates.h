/* Cards from outside a list, put into its section with no copies so that they can be tried. */
#pragma once

#include "core/deck/model/mana_base.h"
#include "core/workspace/section.h"

/* The colours that the costs need. A hybrid symbol needs neither of its own. */
unsigned candidates_colours(const struct mana_base *base);
/* Adds the names of the usual lands in the colours that a Magic deck's spells need: basic, shock,
 * pain and fast lands, and for a commander the Tower. */
void candidates_list_lands(const struct section *section, struct strings *names);
/* Gives the draft the card, with what is known of it, unless it has it. */
void candidates_add(struct section *draft, const char *name);
/* Gives the draft the cards that only `other` has, with their facts and effects there. */
void candidates_borrow(struct section *draft, const struct section *other);
