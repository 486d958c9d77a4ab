/* What an experiment is, in words. */
#pragma once

#include "core/experiment/experiment.h"

#define SIM_IDLE_EFFECTS "Effects are played only in a question with a turn or draws."

/* "Lost Box: Comfey in the opening hand". The caller frees it. */
char *sim_title(const struct experiment *experiment);
/* Adds what it takes for granted, with the effects that are played. */
void sim_assumptions(const struct experiment *experiment, struct strings *phrases);
