/* Changing some cells of a sheet's file, and no other byte of it. */
#pragma once

#include "core/io/sheet.h"

struct cell_edit {
    size_t row;
    int column;
    char *text; /* ASCII, without quotes */
};

/* In the order of the sheet. Release with cell_edits_free(). */
struct cell_edits {
    struct cell_edit *items;
    size_t count, capacity;
};

void cell_edits_sort(struct cell_edits *edits);
void cell_edits_free(struct cell_edits *edits);

/* Adds `bytes`, which are the CSV or TSV that `sheet` was read from, with those cells changed.
 * Fails unless the result reads back as just that. `encoding` may be NULL. */
bool sheet_edit_bytes(const struct strbuf *bytes, const char *encoding, const struct sheet *sheet,
                      const struct cell_edits *edits, struct strbuf *out, struct error *error);

/* The cells from a first row and column to a last. */
struct sheet_block {
    size_t first_row, last_row;
    int first_column, last_column;
};

/* Adds the block with those cells changed, as text to paste over it: a line for each of its lines,
 * the blank ones too, with tabs between the cells. */
void sheet_edit_block(const struct sheet *sheet, struct sheet_block block,
                      const struct cell_edits *edits, struct strbuf *out);
