/* Downloading card data for the deck's game, and giving its cards their facts. */
#pragma once

#include "ui/panes/deck/state.h"

/* The action: shows the size, and asks. */
void card_data_offer(void *state);
/* Before every frame: takes in a download that has ended. */
void card_data_update(struct deck_ui *ui);
/* Takes a line from the bottom while there is a download, or there are unknown cards. */
void card_data_draw(struct deck_ui *ui, struct canvas *canvas);
