/* What the speed model offers. */
#include "core/catalog/models.h"
#include "core/speed/formats/formats.h"
#include "core/speed/rows/team.h"

static const struct importer *const importers[] = {&usage_table_importer,    &moveset_importer,
                                                   &chaos_importer,          &paste_importer,
                                                   &population_csv_importer, NULL};
static const struct exporter *const exporters[] = {&population_csv_exporter, &paste_exporter, NULL};

static const struct question_type *const questions[] = {NULL};

static void check(const struct document *document, int index, struct problems *problems)
{
    (void)index; /* LEGACY */
    speed_check(document, problems);
    team_check(document, problems);
}

const struct model model_speed = {
    .kind = KIND_SPEED,
    .noun = "speed scenario",
    .questions = questions,
    .importers = importers,
    .exporters = exporters,
    .check = check,
};
