/* The import options, as flags and forms offer them. */
#pragma once

#include "core/io/format.h"
#include "core/workspace/setting.h"

/* The encoding; a sheet's columns and label; all three. */
extern const struct setting encoding_settings[], sheet_settings[], import_settings[];
/* Borrows the row's fields. */
struct import_options import_options_of(const struct row *row, const char *kind);
