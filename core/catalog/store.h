/* Opening and saving a workspace that others may also be writing. */
#pragma once

#include <stdint.h>

#include "core/catalog/import.h"

/* What a file held at one moment. All zeros is no file. */
struct stamp {
    bool exists;
    uint64_t hash;
};

bool stamp_equal(struct stamp a, struct stamp b);

/* As import_file(). A workspace in UTF-8, as it is once saved, is read as that whatever the options
 * say. *stamp is set even if the text turns out to be faulty. */
bool store_load(const char *path, const struct import_options *options, struct imported *out,
                struct stamp *stamp, struct error *error);

enum store_outcome { STORE_SAVED, STORE_CONFLICT, STORE_FAILED };

/* Saves, unless the file exists and holds something other than *stamp says. Either way *stamp then
 * says what it holds, so that a second call overwrites it. `unchanged` means that the document is
 * the one that *stamp was taken from: a file that still holds it is left alone. */
enum store_outcome store_save(const char *path, const struct document *document, bool unchanged,
                              struct stamp *stamp, struct error *error);
