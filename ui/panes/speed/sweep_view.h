/* What the Sweep view's keys do on each of its pages. Each takes that page's state. */
#pragma once

void sweep_take_epsilon(void *state);
void sweep_type_range(void *state);

struct speed_pane;
void popular_nudge_share(struct speed_pane *speed, int nudges);
void popular_choose_here(struct speed_pane *speed);
void popular_choose_species(struct speed_pane *speed);
