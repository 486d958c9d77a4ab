/* How a sheet was read: for showing and correcting that, and for finding a weight's cell again. */
#pragma once

#include "core/io/mapping.h"
#include "core/io/sheet_source.h"

enum { OUT_OF_ONE_IN = -1 };

struct weight_cell {
    uint32_t table, entry; /* the section's place in the import, and the entry's in the section */
    uint32_t row;
    int column;
    int64_t stage; /* if its column is for one stage; else -1 */
    /* The number that stands for certainty in a cell without a sign: 1, 100, ... or OUT_OF_ONE_IN.
     */
    int out_of;
    enum decimal_mark mark;
};

/* Starts as all zeros, and must not move. An importer of sheets fills it as far as it gets, even if
 * it fails. */
struct sheet_reading {
    struct sheet sheet;
    struct sheet_tabs tabs;
    struct mapping mapping; /* of no width if the file was not read as a sheet */
    int layout;             /* among sheet_layout_names */
    bool independent;       /* some table's rows drop each on their own */
    int out_of;
    bool doubtful; /* the odds, or the failure, rest on a guess that the user should see */
    ARRAY(struct weight_cell) weights;
};

void sheet_reading_free(struct sheet_reading *reading);
