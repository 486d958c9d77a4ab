/* The file formats of loot tables. docs/imports/loot.md describes them. */
#pragma once

#include "core/io/format.h"

extern const struct importer loot_csv_importer, loot_json_importer, minecraft_importer;
extern const struct exporter loot_csv_exporter, loot_tsv_exporter, loot_json_exporter,
    loot_header_exporter;
