/* Going to an item, a card or a species by its name, from any view. */
#pragma once

#include "ui/app/app.h"

/* Actions on the `struct app`. */
void finding_ask(void *state);
void finding_next(void *state);

/* Whether the row is one of the things that its pane lets the user go to. */
bool finding_is_name(const struct pane *pane, const struct row *row);
/* Shows that section in its pane, with the cursor on the name if one of its views can find it. */
void finding_go_to(struct app *app, size_t section, const char *name);
