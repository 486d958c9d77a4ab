/* The files that hold a population or a team. docs/imports/pokemon.md describes them. */
#pragma once

#include "core/io/format.h"

extern const struct importer population_csv_importer, usage_table_importer, moveset_importer,
    chaos_importer, paste_importer, teams_importer;
extern const struct exporter population_csv_exporter, paste_exporter;
