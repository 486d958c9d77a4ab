/* Keeping a recovery copy of unsaved edits, and offering one that was left behind. */
#pragma once

#include "ui/app/app.h"

/* Brings the copy up to date, at most twice a second. Returns when to call again. */
double backup_update(struct app *app);
/* The same at once, on this thread: for when the program is about to stop running. */
void backup_now(struct app *app);
/* At the end: leaves unsaved edits to be found if `keep`, and otherwise removes the copy. */
void backup_end(struct app *app, bool keep);

/* Asks the user about an orphan, which it consumes and which may be NULL. */
void backup_offer(struct app *app, struct orphan *orphan);
/* Makes the orphan's document an edit of the open workspace. Consumes it. */
void backup_recover(struct app *app, struct orphan *orphan);
