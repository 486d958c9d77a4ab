#include "core/speed/formats/formats.h"

#include "core/speed/rows/team.h"

static const struct importer *const importers[] = {&usage_table_importer,    &moveset_importer,
                                                   &chaos_importer,          &paste_importer,
                                                   &population_csv_importer, NULL};
static const struct exporter *const exporters[] = {&population_csv_exporter, &paste_exporter, NULL};

static void check(const struct document *document, struct problems *problems)
{
    speed_check(document, problems);
    team_check(document, problems);
}

const struct model_formats speed_formats = {KIND_SPEED, "speed scenario", importers, exporters,
                                            check};
