/* A progress bar on standard error, if that is a terminal and the work is not over at once. */
#pragma once

#include <stdbool.h>

struct progress {
    double due; /* when it is next drawn; infinity if never */
    bool shown;
};

struct progress progress_start(void);
bool progress_is_due(const struct progress *progress);
/* `share` is from 0 to 1. `text` is ASCII, and is cut to fit. */
void progress_draw(struct progress *progress, double share, const char *text);
/* Wipes the bar away. */
void progress_end(const struct progress *progress);
