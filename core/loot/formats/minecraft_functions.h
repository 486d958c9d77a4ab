/* Minecraft's item functions, as count steps. */
#pragma once

#include "core/loot/formats/minecraft_reader.h"

/* Adds a step for each of the object's `functions` or `modifier` that changes a count. `item` is
 * the name of an entry's item, which a function may change; NULL for anything else. What sets the
 * stacks apart from others of their name, such as "water" or "enchanted", is added to `variant`. */
void minecraft_add_steps(struct minecraft *reader, const json_t *owner, struct strbuf *item,
                         struct strbuf *variant, struct strings *steps);
