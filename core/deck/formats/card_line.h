/* One card on one line: `4 Comfey LOR 79`, `1x Forest (tla) 286 *F* [Land]`, `キュワワー 4枚`. */
#pragma once

#include "core/deck/formats/decklist.h"

/* A copy of the line with full-width ASCII made narrow, and without blanks at its ends or the empty
 * cells that a spreadsheet adds. The caller frees it. */
char *card_line_tidy(const char *line, size_t length);

/* Fills in what a tidied line says in any game; printing_settle() does the rest. On failure there
 * is nothing to free. */
bool card_line_parse(const char *line, struct listing *out, struct error *error);
