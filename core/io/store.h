/* Saving a workspace that others may also be writing. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"
#include "core/workspace/document.h"

/* What a file held at one moment. All zeros is no file. */
struct stamp {
    bool exists;
    uint64_t hash;
};

struct stamp stamp_of(const struct strbuf *bytes);
bool stamp_equal(struct stamp a, struct stamp b);

/* Fails if a workspace of these bytes would be past a limit, and so would not open again. */
bool store_fits(const struct strbuf *bytes, struct error *error);

enum store_outcome { STORE_SAVED, STORE_CONFLICT, STORE_FAILED };

/* Saves, unless the file exists and holds something other than *stamp says. Either way *stamp then
 * says what it holds, so that a second call overwrites it. `unchanged` means that the document is
 * the one that *stamp was taken from: a file that still holds it is left alone. */
enum store_outcome store_save(const char *path, const struct document *document, bool unchanged,
                              struct stamp *stamp, struct error *error);
