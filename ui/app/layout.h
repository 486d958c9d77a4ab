/* Sharing the screen out among the panes and the bars. */
#pragma once

#include "ui/app/app.h"

/* Draws everything. Returns the time at which it would look different by itself, or infinity. */
double layout_draw(struct app *app, struct canvas screen);
/* Gives the views that have just been chosen a moment to get their results, and lays them out
 * without painting, so that they can be acted on at once. */
void layout_bring_up(struct app *app);
