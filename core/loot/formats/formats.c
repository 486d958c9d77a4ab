#include "core/loot/formats/formats.h"

#include "core/loot/rows/check.h"

static const struct importer *const importers[] = {&loot_csv_importer, &loot_json_importer,
                                                   &minecraft_importer, NULL};
static const struct exporter *const exporters[] = {
    &loot_csv_exporter, &loot_tsv_exporter, &loot_json_exporter, &loot_header_exporter, NULL};

const struct model_formats loot_formats = {KIND_TABLE, "loot table", importers, exporters,
                                           loot_check};
