/* Adding a file or pasted text to the workspace. */
#pragma once

#include "ui/app/app.h"

/* Actions on the `struct app`. */
void importing_ask(void *state);
void importing_options(void *state);
void importing_examples(void *state);
void importing_paste(struct app *app, const char *text);

/* `settings` has a field for each of import_settings that is set. */
void importing_start(struct app *app, const char *path, const struct row *settings);

/* Starts the one job that may be loading. Keys typed ahead wait a moment for it. */
void importing_start_job(struct app *app, const struct job_type *type, void *task);
