/* Putting another workspace on the desk. */
#pragma once

#include "ui/app/app.h"

/* Actions on the `struct app`. */
void opening_ask(void *state);
void opening_new(void *state);
/* Opens the file that the orphan belongs to, and recovers it there. Consumes it. */
void opening_recover(struct app *app, struct orphan *orphan);

/* Opens a file without asking about the edits in hand. */
void opening_start(struct app *app, const char *path);
/* The same, with these for the import settings. */
void opening_start_with(struct app *app, const char *path, const struct row *settings);

/* The first workspace is read before the screen is taken over, so that a missing file is an error
 * of the command, and NULL. A faulty one fills `error` too, but the screen can say more of it.
 * `path` and `fresh` are as in the workbench's options. */
struct opening *opening_at_start(struct app *app, const char *path, bool fresh,
                                 struct error *error);
/* Both take a `struct opening`; the second accepts NULL. */
void opening_finish(void *context);
void opening_free(void *context);
