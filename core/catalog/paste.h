/* Rows that were copied out of a sheet without its headings. */
#pragma once

#include "core/catalog/import.h"

/* Imports the text under the headings that an export of the section would have, with a note that
 * names them. False, leaving `out` as it was, unless it has as many cells and then reads well. */
bool import_under_headings(const char *text, const struct document *document,
                           const struct section *section, struct imported *out);
