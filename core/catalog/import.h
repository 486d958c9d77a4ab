/* Opening a file of any supported kind, known by its content. */
#pragma once

#include "core/catalog/models.h"

/* Release with imported_free(), whether the import worked or not. */
struct imported {
    struct document *document;
    const struct importer *importer; /* NULL when the file is a workspace */
    struct problems problems;
};

/* "-" is standard input. */
bool import_file(const char *path, const struct import_options *options, struct imported *out,
                 struct error *error);
/* `path` is NULL for bytes that came from no file, such as a paste. */
bool import_bytes(const char *bytes, size_t length, const char *path,
                  const struct import_options *options, struct imported *out, struct error *error);
void imported_free(struct imported *imported);
