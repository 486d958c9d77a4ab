/* CSV, TSV, a workbook's sheet and JSON records, all as one kind of sheet. */
#pragma once

#include "core/io/format.h"
#include "core/io/sheet.h"

/* How well the first rows of a sheet suit an importer. */
typedef enum likeness sheet_judge(const struct sheet *sheet, const struct source *source);

/* The sheets of a workbook; none for any other file. Release `names` with strings_free(). */
struct sheet_tabs {
    struct strings names;
    size_t chosen;
    size_t rivals; /* the others that suit as well */
};

/* For an importer's `recognise`: what `judge` says of the sheet that would be read. */
enum likeness sheet_recognise(const struct source *source, sheet_judge *judge);
/* Reads the source; of a workbook, the sheet that the options name, or else the first that suits
 * best. `tabs` may be NULL. Release `out` and `tabs` either way. */
bool sheet_of_source(const struct source *source, sheet_judge *judge, struct sheet *out,
                     struct sheet_tabs *tabs, struct error *error);
