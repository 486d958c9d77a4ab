/* A folder or an archive that opens as all its loot tables: a Minecraft pack, or many sheets. */
#pragma once

#include "core/catalog/import.h"

/* Its `recognise` goes by names alone. Its `read` leaves out a faulty file with a warning, may find
 * no table at all, and fails only past a limit. */
extern const struct importer project_importer;
