#include "core/io/speed/formats.h"

#include "core/workspace/speed/scenario.h"

static const struct importer *const importers[] = {&usage_table_importer, &moveset_importer,
                                                   &chaos_importer, &population_csv_importer, NULL};
static const struct exporter *const exporters[] = {NULL};

const struct model_formats speed_formats = {KIND_SPEED, "speed scenario", importers, exporters,
                                            speed_check};
