/* Fetching from the web. The one user of libcurl, and of the network. */
#pragma once

#include <stdint.h>

#include "core/base/cancel.h"
#include "core/base/error.h"

enum { DOWNLOAD_MOST_BYTES = 1 << 30 };

struct download {
    const char *address; /* https; ODDSMITH_CARDS_URL replaces its scheme and host */
    const char *json;    /* to post; NULL to get */
    int patience;        /* the seconds without progress after which it fails */
    const struct cancel *cancel;
    /* Optional. `total` is 0 while it is not known. */
    void (*progress)(void *context, int64_t done, int64_t total);
    void *context;
};

/* Makes one request, and never repeats it. Returns a descriptor of the whole reply, which is in a
 * nameless file beside `neighbour`; or -1. */
int download(const struct download *request, const char *neighbour, struct error *error);
