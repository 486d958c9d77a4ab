/* The file formats of loot tables. docs/imports/loot.md describes them. */
#pragma once

#include "core/io/format.h"

extern const struct importer loot_csv_importer, loot_json_importer, minecraft_importer;
extern const struct exporter loot_csv_exporter, loot_tsv_exporter, loot_json_exporter,
    loot_header_exporter;

/* Whether a file of that name, within a pack, is a Minecraft loot table. */
bool minecraft_is_table_path(const char *name);
/* Appends the tables in those entries, named by their ids, and resolves what they refer to inside
 * the pack. A faulty one is left out with a warning; this fails only past a limit. */
bool minecraft_read_pack(const struct container *pack, const struct strings *names,
                         struct document *draft, struct problems *problems, struct error *error);
