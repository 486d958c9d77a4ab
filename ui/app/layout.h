/* Sharing the screen out among the panes and the bars. */
#pragma once

#include "ui/app/app.h"

/* Draws everything. Returns the time at which it would look different by itself, or infinity. */
double layout_draw(struct app *app, struct canvas screen);
