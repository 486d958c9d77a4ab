#include "core/io/format.h"

static const struct importer *const importers[] = {NULL};
static const struct exporter *const exporters[] = {NULL};

const struct model_formats speed_formats = {KIND_SPEED, "speed scenario", importers, exporters,
                                            NULL};
