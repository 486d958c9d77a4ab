/* One pane on the screen: its border, its tabs and its view. */
#pragma once

#include "ui/app/app.h"

/* Returns the time at which it would look different by itself, or infinity. */
double frame_draw(struct app *app, struct pane *pane, struct canvas area, bool can_zoom);
