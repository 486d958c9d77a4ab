/* Finding a sheet's header among its titles, types and descriptions: for mapping.c alone. */
#pragma once

#include "core/io/mapping.h"

enum { MOST_ROLES = 32 };

/* The column that has this heading in the row, or -1. */
int column_headed(const struct sheet *sheet, size_t row, const char *heading);
/* Sets `header`, `types` and `first_row`. `wishes` has what the user said of each role, or NULL. */
void mapping_find_header(struct mapping *mapping, const char *const *wishes);
