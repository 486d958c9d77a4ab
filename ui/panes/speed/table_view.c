/* The equilibrium in figures, as the command prints it. */
#include "ui/panes/speed/cursor.h"
#include "ui/widgets/report_view.h"

struct table_view {
    struct pane *pane;
    struct grid grid;
};

static void *create(struct pane *pane)
{
    struct table_view *view = xcalloc(1, sizeof *view);
    view->pane = pane;
    return view;
}

static struct cells cells_of(const struct table_view *view, const struct speed_answer *answer,
                             struct table_cells *adapter)
{
    return table_cells(adapter, answer->report->tables.items[0], pane_chance_style(view->pane));
}

static void draw(void *state, struct canvas canvas)
{
    struct table_view *view = state;
    const struct speed_answer *answer = speed_answer_or_excuse(view->pane->state, canvas);
    if (!answer)
        return;
    struct table_cells adapter;
    struct cells cells = cells_of(view, answer, &adapter);
    speed_draw_notes(&canvas, &answer->scenario, &answer->report->notes, 2);
    grid_draw(&view->grid, canvas, &cells, view->pane->focused);
}

static void move(void *state, enum motion motion)
{
    struct table_view *view = state;
    grid_move(&view->grid, motion);
}

static void click(void *state, int x, int y)
{
    struct table_view *view = state;
    grid_click(&view->grid, x, y);
}

/* A row names only its commonest species, so the search is of the population. */
static bool find(void *state, const char *text)
{
    struct table_view *view = state;
    struct speed_pane *speed = view->pane->state;
    if (!speed_cursor_find(speed, text))
        return false;
    const struct speed_game *game = &speed_answer(speed)->scenario.game;
    int index = speed_game_find(game, speed->base, false);
    view->grid.row = (size_t)(index >= 0 ? index : speed_game_find(game, speed->base, true));
    return true;
}

const struct view speed_table_view = {
    .name = "Table",
    .help = "the equilibrium in figures, a row for each base speed",
    .create = create,
    .destroy = free,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
};
