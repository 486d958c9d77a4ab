/* Writing a document, or one section of it, in the format that a file name asks for. */
#pragma once

#include "core/catalog/models.h"

bool path_is_workspace(const char *path);

/* Adds the bytes for a file named `path`. A workspace holds the whole document. Any other format
 * holds the first section that it can, among those of that kind and name; either may be NULL. */
bool export_bytes(const struct document *document, const char *kind, const char *name,
                  const char *path, struct strbuf *out, struct problems *problems,
                  struct error *error);
