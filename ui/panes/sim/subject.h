/* Choosing what the pane simulates, and keeping up with the other panes. */
#pragma once

#include "ui/panes/sim/watch.h"

/* Takes over `subject`, a row as pane_type.subject() makes them, and starts on it. */
void subject_choose(struct watch *watch, struct row *subject);
/* Takes a subject sent with `m`, follows the cursor, and restarts after an edit. */
void subject_update(struct watch *watch);
/* Offers every saved question, and the items of the table that the Loot pane shows. */
void subject_open_menu(struct watch *watch);
void subject_free(struct watch *watch);
