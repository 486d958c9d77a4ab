/* Without inotify, the file's status is looked at twice a second. */
#include "core/io/watch.h"

#ifdef LACKS_INOTIFY

#include <math.h>

#include "core/base/clock.h"

static const double INTERVAL_SECONDS = 0.5;
/* File times may be this coarse, so a second write soon after a first can leave no trace. */
enum { COARSE_SECONDS = 2 };

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtime == b->st_mtime && a->st_ctime == b->st_ctime;
}

/* Returns whether the file may have changed since the last look. */
static bool look(struct watch *watch)
{
    struct stat status;
    if (stat(watch->path, &status) != 0)
        status = (struct stat){0};
    bool changed = watch->fresh || !is_same(&status, &watch->status);

    watch->status = status;
    watch->fresh = fabs(difftime(time(NULL), status.st_ctime)) <= COARSE_SECONDS;
    watch->due = clock_now() + INTERVAL_SECONDS;
    return changed;
}

void watch_file(struct watch *watch, const char *path)
{
    replace_string(&watch->path, path);
    if (path)
        look(watch);
}

bool watch_heard(struct watch *watch)
{
    return clock_now() >= watch_due(watch) && look(watch);
}

int watch_descriptor(const struct watch *watch)
{
    (void)watch;
    return -1;
}

double watch_due(const struct watch *watch)
{
    return watch->path ? watch->due : INFINITY;
}

#endif
