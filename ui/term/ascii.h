/* Stand-ins for terminals that show only ASCII, or not all else at a sure width. */
#pragma once

#include <stdbool.h>

#include "core/base/strbuf.h"
#include "ui/term/style.h"

bool repertoire_has(enum repertoire repertoire, int codepoint);
/* One character for a line, block, braille pattern or sign; '?' if there is none. */
char ascii_glyph(int codepoint);
/* Adds `text`; what the repertoire lacks loses its accents, or is spelled in Latin letters. */
void ascii_transliterate(const char *text, enum repertoire repertoire, struct strbuf *out);
