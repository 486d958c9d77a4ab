/* What every view keeps in sight at its foot: problems, cautions and assumptions. */
#pragma once

#include "ui/panes/deck/state.h"

/* Draws them at the bottom of *canvas, and cuts off the lines that they take. `assumptions` are a
 * report's; with NULL, they are those of the chosen question. */
void footnotes_draw(struct deck_ui *ui, struct canvas *canvas, const struct strings *assumptions);
/* The same for a view of that question. Returns its report; or NULL, having drawn why there is
 * none. */
const struct report *footnotes_draw_reply(struct deck_ui *ui, struct canvas *canvas,
                                          const struct asking *asking);
/* An action: shows them all, uncut. */
void footnotes_open(void *state);
