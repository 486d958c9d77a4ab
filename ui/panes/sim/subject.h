/* Choosing what the pane simulates, and keeping up with the other panes. */
#pragma once

#include "ui/panes/sim/state.h"

const struct experiment_kind *subject_kind(const struct sim_state *sim);
/* Takes over `subject`, a row as pane_type.subject() makes them, and starts on it. */
void subject_choose(struct sim_state *sim, struct row *subject);
/* Takes a subject sent with `m`, follows the cursor, and restarts after an edit. */
void subject_update(struct sim_state *sim);
/* Offers the subjects of every section. */
void subject_open_menu(struct sim_state *sim);
void subject_free(struct sim_state *sim);
