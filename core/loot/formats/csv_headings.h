/* What the tables keep of a loot sheet's header. */
#pragma once

#include "core/loot/formats/csv_tables.h"

/* Adds, for each column, the field that holds its cells; "" if its role takes them. */
void headings_name_fields(const struct layout *layout, struct strings *names);
/* Makes the `headings` and `types` rows, by which an export repeats the sheet's first lines. */
void headings_remember(struct sheet_tables *tables, const struct strings *names,
                       const char *source);
