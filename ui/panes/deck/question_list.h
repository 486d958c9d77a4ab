/* The questions of the Cards view, with their answers. Its rows are the saved questions, then the
 * mulligan if the deck takes any, then an invitation while there are no questions. */
#pragma once

#include "ui/panes/deck/state.h"

size_t question_list_rows(struct deck_ui *ui);
bool question_list_has_mulligan(struct deck_ui *ui);
/* Draws it at the top of *canvas, with any error under it, and cuts off the lines that it takes. */
void question_list_draw(struct deck_ui *ui, struct canvas *canvas);
/* Moves its cursor to the next question whose name has the text; false if there is none. */
bool question_list_find(struct deck_ui *ui, const char *text);
