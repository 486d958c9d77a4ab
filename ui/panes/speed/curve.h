/* Editing the population's curve, at the base speed under the cursor. */
#pragma once

#include "ui/term/action.h"

/* They take a `struct speed_pane`. */
extern const struct action speed_curve_actions[];
