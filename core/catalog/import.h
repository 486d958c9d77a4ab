/* Opening a file of any supported kind, known by its content. */
#pragma once

#include "core/catalog/models.h"
#include "core/io/import_settings.h"
#include "core/io/store.h"

/* The name of a section that came with neither a title nor a file's name. */
#define IMPORT_UNNAMED "Imported"

/* Release with imported_free(), whether the import worked or not. */
struct imported {
    struct document *document;
    const struct importer *importer; /* NULL when the file is a workspace */
    bool is_workspace;               /* set even if it has a fault */
    bool was_packed;                 /* so it must not be saved over */
    struct problems problems;
};

/* "-" is standard input. */
bool import_file(const char *path, const struct import_options *options, struct imported *out,
                 struct error *error);
/* As import_file(). A workspace in UTF-8, as it is once saved, is read as that whatever the options
 * say. *stamp is set even if the text turns out to be faulty. */
bool import_stamped(const char *path, const struct import_options *options, struct imported *out,
                    struct stamp *stamp, struct error *error);
/* `path` is NULL for bytes that came from no file, such as a paste. */
bool import_bytes(const char *bytes, size_t length, const char *path,
                  const struct import_options *options, struct imported *out, struct error *error);
/* One file of a project, which may be a workbook but no other archive. Adds its size, unpacked, to
 * *bytes. */
bool import_member(const struct container *project, const struct container_entry *entry,
                   const struct import_options *options, struct imported *out, size_t *bytes,
                   struct error *error);
/* Fails if the panes could not work on it within `cap` bytes. `beside` is the workspace that it is
 * to join, or NULL. */
bool imported_fits_memory(const struct imported *imported, const struct document *beside,
                          size_t cap, struct error *error);
void imported_free(struct imported *imported);
