/* Hearing that a file may have changed, without reading it again and again. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#include "core/base/memory.h"

/* One name on the way to the file. */
struct watch_step {
    int folder; /* as inotify numbers it; -1 if it cannot be watched */
    char *name;
};

/* All zeros watches nothing. */
struct watch {
#ifdef LACKS_INOTIFY
    char *path;
    struct stat status; /* at the last look; zeros if there was no file */
    bool fresh;         /* it had only just been written then */
    double due;
#else
    bool active;
    int descriptor;
    ARRAY(struct watch_step) steps;
#endif
};

/* Turns to `path`, or to nothing if it is NULL, which also frees the memory. The descriptor stays
 * open, since closing it takes the kernel tens of milliseconds. Where the system refuses to watch,
 * nothing is ever heard. */
void watch_file(struct watch *watch, const char *path);
/* Whether the file, or a folder or link that leads to it, may have been written, replaced or
 * removed since the last call. The way may then be another: call watch_file() again before looking.
 * Never waits. */
bool watch_heard(struct watch *watch);

/* Ask watch_heard() when this can be read, unless it is -1, and at that time of clock_now(), which
 * may be infinite. */
int watch_descriptor(const struct watch *watch);
double watch_due(const struct watch *watch);
