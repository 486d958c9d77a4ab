/* Hearing that a file may have changed, without looking at it again and again. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"

/* One name on the way to the file. */
struct watch_step {
    int folder; /* as inotify numbers it; -1 if it cannot be watched */
    char *name;
};

/* All zeros watches nothing. */
struct watch {
    bool active;
    int descriptor; /* to sleep on, while active */
    ARRAY(struct watch_step) steps;
};

/* Turns to `path`, or to nothing if it is NULL, which also frees the memory. The descriptor stays
 * open, since closing it takes the kernel tens of milliseconds. Where the system cannot watch,
 * nothing is ever heard. */
void watch_file(struct watch *watch, const char *path);
/* Whether the file, or a folder or link that leads to it, has been written, replaced or removed
 * since the last call. The way may then be another: call watch_file() again before looking. Never
 * waits. */
bool watch_heard(struct watch *watch);
