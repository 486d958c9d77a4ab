/* What the formats that hold a table's own rows have in common. */
#pragma once

#include "core/base/error.h"
#include "core/workspace/document.h"

#define LOOT_JSON_FORMAT "oddsmith loot"
enum { LOOT_JSON_VERSION = 1 };

struct table_list {
    const struct section **items;
    size_t count, capacity;
};

/* Lists the table at `index`, then those that it opens, even through rows that are off. The first
 * table of an imported CSV also brings that file's others. Release with ARRAY_FREE(). */
struct table_list tables_to_export(const struct document *document, size_t index);

/* The row key that `text` names, as a constant. */
bool table_key_parse(const char *text, const char **key, struct error *error);
/* Whether a format should hold this row. One that it cannot hold is added to `problems`. */
bool table_row_is_exported(const struct row *row, struct problems *problems);
/* Whether the JSON format uses this key of a row's object for something other than a field. */
bool json_key_is_reserved(const char *key);
