/* Saying how a loot sheet was read, and what in that is only a guess. */
#pragma once

#include "core/loot/formats/csv_tables.h"

/* Adds the one line, unless each heading is just the name of its role; and then the warnings. */
void remark_on_reading(const struct sheet_tables *tables, const struct import_options *options,
                       struct sheet_reading *reading);
