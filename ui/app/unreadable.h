/* What is wrong with a file that could not be opened, and the ways on from there. */
#pragma once

#include "ui/app/app.h"

/* The whole message, and the lines around its place. Reads the file, so it is for a job. The caller
 * frees it. */
char *unreadable_explain(const char *path, const char *encoding, const struct error *error);
void unreadable_show(struct app *app, const char *path, const char *explanation, bool is_sheet);
