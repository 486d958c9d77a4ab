#include "core/io/format.h"
#include "core/workspace/loot/pity_rows.h"

static const struct importer *const importers[] = {NULL};
static const struct exporter *const exporters[] = {NULL};

static void check(const struct document *document, struct problems *problems)
{
    pity_rows_check(document, problems);
}

const struct model_formats loot_formats = {KIND_TABLE, "loot table", importers, exporters, check};
