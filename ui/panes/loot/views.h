/* The Loot pane's views, and the actions that more than one file needs. Actions take the pane's
 * state. */
#pragma once

#include "ui/panes/loot/state.h"
#include "ui/widgets/prompt.h"

extern const struct view loot_rows_view, loot_items_view, loot_map_view, loot_curve_view,
    loot_problems_view;

/* rows_view.c */
enum loot_column {
    COLUMN_NAME,
    COLUMN_WEIGHT,
    COLUMN_STAGES,
    COLUMN_QUANTITY,
    COLUMN_CHANCE,
    COLUMN_CHANGE,
    COLUMN_BAR,
    COLUMN_OUTER,
    COLUMN_OPENING,
    COLUMN_RULES,
    COLUMN_OWN, /* the first of the user's */
};
/* The row under the cursor, or NULL. */
const struct row *loot_cursor_row(const struct loot_state *loot);
/* Goes to the nearest stage on which that row, which must exist, is live. */
void loot_reach_row(struct loot_state *loot);

/* row_cells.c */
void loot_fill_name(const struct loot_state *loot, size_t index, struct cell_look *cell);
/* Its conditions, count steps and luck terms. */
void loot_fill_rules(const struct row *row, struct cell_look *cell);
/* Any other column that needs no odds. */
void loot_fill_text(const struct loot_state *loot, const struct row *row, size_t column,
                    struct cell_look *cell);

/* row_actions.c */
extern const struct action loot_row_actions[];

/* row_fields.c */
void loot_edit_cell(void *state);
void loot_edit_row(void *state);
void loot_edit_pool(void *state);
void loot_ask_field(struct loot_state *loot, const char *field);
void loot_nudge(struct loot_state *loot, int steps);

/* row_adding.c */
void loot_add_item(void *state);
void loot_add_other(void *state);
void loot_step_in(void *state);
void loot_step_out(void *state);
void loot_complete_table(void *state, const char *text, struct completions *completions);

/* row_columns.c */
void loot_sort(void *state);
void loot_add_column(void *state);
void loot_name_items(void *state);
void loot_switch_by_column(void *state);

/* target.c */
void loot_target_row(void *state);
void loot_target_item(void *state);
/* Offers the choices, once they have been found. */
void loot_target_update(struct loot_state *loot);

/* settings.c */
void loot_edit_settings(void *state);

/* problems_view.c */
void loot_mend(void *state);
/* Cuts off the bottom of the canvas for the problem of the row, or else for the worst. */
void loot_draw_problem(const struct loot_state *loot, struct canvas *canvas);
/* The worst problem of a row of the table in view, or NULL. */
const struct problem *loot_row_problem(const struct loot_state *loot, size_t row);
