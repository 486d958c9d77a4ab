/* Hearing that a file may have changed, without looking at it again and again. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"

/* All zeros watches nothing. */
struct watch {
    bool active;
    int descriptor;       /* to sleep on, while active */
    struct strings names; /* of the file, and of what it links to */
};

/* Turns to `path`, or to nothing if it is NULL, which also frees the memory. The descriptor stays
 * open, since closing it takes the kernel tens of milliseconds. Where the system cannot watch,
 * nothing is ever heard. */
void watch_file(struct watch *watch, const char *path);
/* Whether the file has been written, replaced or removed since the last call. Never waits. */
bool watch_heard(struct watch *watch);
