/* Writing small .xlsx files. */
#pragma once

/* `sheets` is a name and what follows <worksheet> in turn, and ends with NULL. `strings` is the
 * <si> elements. Style 1 is a percentage, 2 a date, and 3 has a quoted % sign. Returns `path`. */
const char *write_workbook(const char *path, const char *strings, const char *const *sheets);
/* The <sheetData> for lines of cells that are parted by commas. Valid until the test ends. */
const char *workbook_cells(const char *lines);

#define SHEETS(...) ((const char *[]){__VA_ARGS__, NULL})
