/* Editing the population's curve, at the base speed under the cursor. */
#pragma once

#include "ui/panes/speed/state.h"

void curve_nudge(struct speed_pane *speed, int nudges);
void curve_type_height(struct speed_pane *speed);
void curve_restore(struct speed_pane *speed);
