/* The four panes, from start to finish. */
#pragma once

#include "core/io/format.h"
#include "core/report/report.h"

struct workbench_options {
    const char *path; /* NULL for the user's own workspace; "-" for standard input */
    bool fresh;       /* start empty; `path`, if there is one, must not exist yet */
    bool ascii, wide_ambiguous, no_mouse;
    const struct row *import; /* a field for each of import_settings that is set */
};

/* Returns when the user quits; a signal that ends the program is raised again once all is safe.
 * Fails before anything is drawn, with error->file set if a file is to blame. */
bool workbench_run(const struct workbench_options *options, struct error *error);

/* A table of keys for everywhere, and one for each pane and view. */
struct report *workbench_keys(void);
