/* Copies of unsaved edits, for the start that follows a crash.
 *
 * Each running program keeps at most one, under $XDG_STATE_HOME/oddsmith/recovery, beside a file
 * that it holds locked. A copy whose lock is free was left behind. */
#pragma once

#include <time.h>

#include "core/io/store.h"

/* The file that a workspace belongs to. */
struct origin {
    char *path;         /* NULL for a new workspace */
    bool is_workspace;  /* if not, the file was only imported and is never saved to */
    struct stamp stamp; /* what it held when it was last read or saved */
};

struct origin origin_copy(const struct origin *origin);

/* All zeros is a copy that has not been written yet. */
struct recovery {
    char *base; /* the path of both files, without their extensions */
    int lock;
};

/* One that could not be opened again is refused, and the last copy stays. */
bool recovery_write(struct recovery *recovery, const struct document *document,
                    const struct origin *origin, struct error *error);
/* Each leaves all zeros. The first removes the copy; the second leaves it to be found. */
void recovery_discard(struct recovery *recovery);
void recovery_abandon(struct recovery *recovery);

struct orphan {
    struct recovery recovery; /* now ours, so that no other program offers it */
    struct origin origin;     /* with an absolute path */
    struct document *document;
    time_t written;
};

/* The newest copy that was left behind for the file `path`, or for any if that is NULL; or NULL. */
struct orphan *orphan_find(const char *path);
/* Abandons its copy, unless that has been discarded. Accepts NULL. */
void orphan_free(struct orphan *orphan);
