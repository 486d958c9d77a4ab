/* The one text reader: from the bytes of a file, however it was saved, to UTF-8 with \n line ends.
 */
#pragma once

#include "core/base/error.h"
#include "core/workspace/document.h"

struct decoded {
    char *text;          /* the caller frees it */
    const char *guessed; /* the encoding's name if it had to be guessed; else NULL */
    struct file_layout layout;
};

/* Reads `encoding` (any name that iconv knows) or, if that is NULL, whichever of
 * UTF-8, UTF-16, Shift_JIS and Windows-1252 fits. Fails on binary data and past the size limits. */
bool decode_text(const char *bytes, size_t length, const char *encoding, struct decoded *out,
                 struct error *error);
