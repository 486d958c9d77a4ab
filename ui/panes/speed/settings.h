/* The form for a scenario's population, rules and method. */
#pragma once

/* Takes a `struct speed_pane`. */
void speed_open_settings(void *state);
