/* Telling one game set-up. The dealer knows only groups; this gives its cards their names. */
#pragma once

#include "core/deck/sim/rules.h"

/* The `tell` of a deck's trial_model. */
void narrator_tell(const struct trial_model *model, const struct telling *telling,
                   struct story *story);
