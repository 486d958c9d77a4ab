#include "core/catalog/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "core/base/name_index.h"
#include "core/base/text.h"
#include "core/catalog/export.h"
#include "core/io/file.h"
#include "core/io/workspace_file.h"

enum { LOCK_TRIES = 200, LOCK_PAUSE_MICROSECONDS = 10000 };

bool stamp_equal(struct stamp a, struct stamp b)
{
    return a.exists == b.exists && a.hash == b.hash;
}

static struct stamp stamp_of(const struct strbuf *bytes)
{
    return (struct stamp){true, hash_bytes(strbuf_text(bytes), bytes->length)};
}

bool store_load(const char *path, const struct import_options *options, struct imported *out,
                struct stamp *stamp, struct error *error)
{
    *out = (struct imported){0};
    struct strbuf bytes = {0};
    bool ok = file_read(path, &bytes, error);
    *stamp = ok ? stamp_of(&bytes) : (struct stamp){0};
    struct import_options own = *options;
    if (path_is_workspace(path) && text_is_valid(strbuf_text(&bytes), bytes.length))
        own.encoding = NULL;
    ok = ok && import_bytes(strbuf_text(&bytes), bytes.length, text_equal(path, "-") ? NULL : path,
                            &own, out, error);
    strbuf_free(&bytes);
    return ok;
}

/* Keeps a second oddsmith from saving between our look and our rename. A folder that cannot be
 * locked is no reason not to save. */
static int lock_folder(const char *path)
{
    char *target = path_resolve(path), *folder = path_folder(target);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; lock >= 0 && i < LOCK_TRIES && flock(lock, LOCK_EX | LOCK_NB) != 0; i++)
        usleep(LOCK_PAUSE_MICROSECONDS);
    free(folder);
    free(target);
    return lock;
}

/* What is saved must open again. */
static bool workspace_fits(const struct strbuf *bytes, struct error *error)
{
    return bytes->length <= LIMIT_FILE_BYTES ||
           FAIL(error, "the workspace would be larger than the limit of %d MB",
                LIMIT_FILE_BYTES >> 20);
}

static enum store_outcome save_locked(const char *path, const struct document *document,
                                      bool unchanged, struct stamp *stamp, struct error *error)
{
    struct strbuf bytes = {0};
    bool exists = file_is_ordinary(path), ok = !exists || file_read(path, &bytes, error);
    struct stamp found = stamp_of(&bytes);
    enum store_outcome outcome = ok ? STORE_SAVED : STORE_FAILED;
    if (ok && exists && !stamp_equal(found, *stamp)) {
        *stamp = found;
        outcome = STORE_CONFLICT;
    } else if (ok && !(exists && unchanged)) {
        strbuf_truncate(&bytes, 0);
        workspace_write(document, &bytes);
        if (workspace_fits(&bytes, error) && file_save(path, &bytes, error))
            *stamp = stamp_of(&bytes);
        else
            outcome = STORE_FAILED;
    }
    strbuf_free(&bytes);
    return outcome;
}

enum store_outcome store_save(const char *path, const struct document *document, bool unchanged,
                              struct stamp *stamp, struct error *error)
{
    int lock = lock_folder(path);
    enum store_outcome outcome = save_locked(path, document, unchanged, stamp, error);
    if (lock >= 0)
        close(lock);
    return outcome;
}
