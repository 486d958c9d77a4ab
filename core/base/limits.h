/* Limits that hold for every kind of input. docs/limits.md lists these and each model's own. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 64 << 20,       /* also once unpacked */
    LIMIT_CONTAINER_BYTES = 128 << 20, /* all the files of an archive, unpacked */
    LIMIT_CONTAINER_ENTRIES = 50000,
    LIMIT_LINE_BYTES = 1 << 20, /* in JSON, from comma to comma; none in a workspace */
    LIMIT_FILE_LINES = 2000000,
    LIMIT_ROWS = 1000000,            /* in one file */
    LIMIT_LIVE_ROWS_PER_GB = 400000, /* in the panes, where the memory has a cap */
    LIMIT_FIELDS = 1000,             /* in one row */
    LIMIT_JSON_DEPTH = 128,
    LIMIT_JSON_VALUES = 2000000,
    LIMIT_DIGITS = 100,
    LIMIT_EXPONENT = 100,
};
