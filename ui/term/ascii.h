/* Stand-ins for terminals that show only ASCII. */
#pragma once

#include "core/base/strbuf.h"

/* One character for a line, block, braille pattern or sign; '?' if there is none. */
char ascii_glyph(int codepoint);
/* Adds `text` without accents, with signs spelled out and kana in Latin letters. */
void ascii_transliterate(const char *text, struct strbuf *out);
