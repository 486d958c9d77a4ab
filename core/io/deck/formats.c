#include "core/io/format.h"

static const struct importer *const importers[] = {NULL};
static const struct exporter *const exporters[] = {NULL};

const struct model_formats deck_formats = {KIND_DECK, "deck", importers, exporters, NULL};
