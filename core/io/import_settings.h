/* The import options, as flags and forms offer them. */
#pragma once

#include "core/io/format.h"
#include "core/workspace/setting.h"

enum sheet_layout {
    LAYOUT_ROWS,
    LAYOUT_PAIRS,
    LAYOUT_FLOORS,
    LAYOUT_MATRIX,
    LAYOUT_TABLES,
    LAYOUTS
};
enum { OUT_OF_CHOICES = 7 };
extern const char *const sheet_layout_names[LAYOUTS], *const sheet_layout_meanings[LAYOUTS],
                                                          *const out_of_names[OUT_OF_CHOICES];

/* The encoding; which sheet, and its columns; those two and how a sheet of loot is read; all. */
extern const struct setting encoding_settings[], column_settings[], sheet_settings[],
    import_settings[];
/* Borrows the row's fields. */
struct import_options import_options_of(const struct row *row, const char *kind);
