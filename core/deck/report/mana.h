/* What the report of castability and its simulation share. */
#pragma once

#include "core/deck/rows/mana_study.h"

/* Adds what the figures take for granted. */
void mana_assume(const struct mana_study *study, struct strings *phrases);
/* Adds why they may be wrong, or are missing. */
void mana_warn(const struct mana_study *study, struct problems *warnings);
