/* Saving the workspace, and what to ask when that cannot simply be done. */
#pragma once

#include "ui/app/app.h"

/* Actions on the `struct app`. */
void saving_save(void *state);
void saving_save_as(void *state);

/* Takes the step at once if there are no unsaved edits; else once the user has saved them or given
 * them up. `verb` names it: "quit". */
void saving_before(struct app *app, app_step *step, const char *verb);
