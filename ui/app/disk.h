/* Keeping up with changes that others make to the workspace's file. */
#pragma once

#include "ui/app/app.h"

/* After the origin has been opened or saved. */
void disk_follow(struct app *app);
/* Reads the file again, as an edit that can be undone. */
void disk_reload(struct app *app);
/* Looks at the file when that is due, and acts on what was found. Returns when to call again. */
double disk_update(struct app *app);
/* Whether disk_update() has something to do at once. */
bool disk_has_news(const struct app *app);
/* What a save may replace without asking: the file as it was last read, or nothing if its reload
 * has been undone. */
struct stamp disk_replaceable(const struct app *app);
