/* A pane's views as a line of tabs, and the keys that choose among them. */
#pragma once

#include "ui/app/app.h"

enum tabs { TABS_OF_ALL, TABS_OF_EDITORS, TABS_OF_OTHERS };

void tabs_draw(struct app *app, struct pane *pane, struct canvas line, enum tabs which);

/* The key that shows the view at this index: 5 to 9, then 0; or 0 for none. */
int tab_key(size_t index);
/* Shows the view that the key stands for, and returns whether it stands for one. */
bool tabs_press(struct pane *pane, int key);
