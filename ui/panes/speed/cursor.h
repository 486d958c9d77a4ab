/* The cursor that the Speed charts share, and the words under them. */
#pragma once

#include "ui/panes/speed/state.h"

/* The class of `game` that the cursor is on. Also brings the chart cursor to its column. */
const struct speed_class *speed_cursor_class(struct speed_pane *speed,
                                             const struct speed_game *game, bool scarf);
/* The row that it is on: at first, the points that the class buys most often under `p`. */
int speed_cursor_points(const struct speed_pane *speed, const struct speed_game *game,
                        const struct speed_class *class, const double *p);
/* Takes the base speed from a chart cursor that has just been moved or clicked. */
void speed_cursor_follow(struct speed_pane *speed, const struct speed_game *game, bool scarf,
                         size_t column);
/* Moves or clicks the shared cursor, on a chart whose rows are points. */
void speed_cursor_move(struct speed_pane *speed, const struct speed_game *game, const double *p,
                       const struct chart *chart, bool scarf, enum motion motion);
void speed_cursor_click(struct speed_pane *speed, const struct speed_game *game, bool scarf, int x,
                        int y);
/* Goes to the next species that mentions the text, or to that base speed. `state` is the pane's. */
bool speed_cursor_find(void *state, const char *text);

/* The share of the class that buys exactly these points, whatever its nature. */
double speed_share_buying(const struct speed_game *game, const struct speed_class *class,
                          int points, const double *p);

/* Each of these draws at the bottom of *canvas, and cuts off what it took. */

/* "Base 102 · 10.7% of the field · Garchomp, ..." and then `detail`: a line or two, freed here. */
void speed_draw_readout(struct canvas *canvas, const struct speed_population *population,
                        const struct speed_class *class, struct strbuf *detail);
/* The first `count` of `notes`, the model's limits and the scenario's own notes, as far as there is
 * room. */
void speed_draw_notes(struct canvas *canvas, const struct speed_scenario *scenario,
                      const struct strings *notes, size_t count);
