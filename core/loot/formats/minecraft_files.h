/* Finding the file of a nested Minecraft loot table. */
#pragma once

#include <jansson.h>

#include "core/base/error.h"

/* The resolved path of the table `id`, looked for in the folders around the file `near`; or NULL.
 * The caller frees it. */
char *minecraft_find_table(const char *near, const char *id);

/* Returns the file's JSON with its lines marked, and adds its size to *bytes; or NULL. */
json_t *minecraft_load_table(const char *path, size_t *bytes, struct error *error);
