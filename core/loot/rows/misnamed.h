/* An entry's unknown fields are the user's own columns, unless they look like slips for ours. */
#pragma once

#include "core/base/error.h"
#include "core/workspace/section.h"

/* Adds a warning for each such slip and each repeated field, once for a run of like rows. */
void loot_check_entry_names(const struct section *section, struct problems *problems);
