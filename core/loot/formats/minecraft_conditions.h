/* Minecraft's conditions, in the workspace's notation. */
#pragma once

#include "core/loot/formats/minecraft_reader.h"

/* Adds all that the object's `conditions` or `condition` ask; nothing if it has neither. */
void minecraft_add_conditions(struct minecraft *reader, const json_t *owner, struct strbuf *out);
