/* Minecraft's tags of items. */
#pragma once

#include "core/loot/formats/minecraft_reader.h"

/* A new object whose keys are the items of a `tag` entry, in order. NULL if it, or a tag that it
 * needs, has no file. */
json_t *minecraft_tag_items(struct minecraft *reader, const json_t *entry);
/* Adds "#logs". */
void minecraft_add_tag_name(const json_t *entry, struct strbuf *out);
