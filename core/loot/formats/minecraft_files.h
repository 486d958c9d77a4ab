/* Finding the files that a Minecraft loot table refers to, on disk or inside a pack.
 *
 * `pack` is NULL for the disk. In a pack, a path is a slash and the name of an entry, and nothing
 * outside it is ever looked at. */
#pragma once

#include <jansson.h>

#include "core/io/container.h"

enum { MINECRAFT_MOST_BYTES = 32 << 20 }; /* of all the files that one import loads */

/* Each returns the resolved path, looked for in the folders around the file `near`; or NULL. The
 * caller frees it. `kind` is a folder in the singular, such as "tags/item". */
char *minecraft_find_table(const struct container *pack, const char *near, const char *id);
char *minecraft_find(const struct container *pack, const char *near, const char *kind,
                     const char *id);

/* The pack format that the pack.mcmeta above the file states; 0 if there is none. */
int minecraft_pack_format(const struct container *pack, const char *near);

/* Returns the file's JSON, trimmed and with its lines marked, and adds its size to *bytes; or NULL.
 */
json_t *minecraft_load(const struct container *pack, const char *path, size_t *bytes,
                       struct error *error);
/* Spaces around an id would make it another item, or a type that is not known. */
void minecraft_trim(json_t *json);

/* What follows the folder loot_table or loot_tables in a path; NULL if it has neither. */
const char *minecraft_path_in_tables(const char *path);
/* The id by which the game knows the table at a path in a pack. The caller frees it. */
char *minecraft_table_id(const char *path);
