/* The Loot pane's view of the pities saved in its table. */
#pragma once

#include "ui/panes/pane.h"

extern const struct view loot_pity_view;
