#include "core/io/format.h"

static const struct importer *const importers[] = {NULL};
static const struct exporter *const exporters[] = {NULL};

const struct model_formats loot_formats = {KIND_TABLE, "loot table", importers, exporters, NULL};
