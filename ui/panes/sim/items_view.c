/* Observed against expected, for every item of a loot table. */
#include "core/experiment/tables.h"
#include "ui/panes/sim/subject.h"

static const struct table *items_of(const struct watch *watch)
{
    return watch_result(watch) ? watch_result(watch)->items : NULL;
}

static struct cells item_cells(const struct watch *watch, struct table_cells *adapter)
{
    struct cells cells = table_cells(adapter, items_of(watch), pane_chance_style(watch->pane));
    adapter->columns[ITEM_MEAN].spare = adapter->columns[ITEM_EXPECTED_MEAN].spare = 9;
    return cells;
}

static void draw(void *state, struct canvas canvas)
{
    struct watch *watch = state;
    const struct stint *stint = watch_result_or_explain(watch, canvas);
    if (stint && !stint->is_loot) {
        canvas = canvas_inset(canvas, 1, 1);
        canvas_paragraph(&canvas, STYLE_DIM,
                         "This view compares what a loot table drops with what it should. Enter "
                         "chooses an item to simulate.");
    } else if (items_of(watch)) {
        struct table_cells adapter;
        struct cells cells = item_cells(watch, &adapter);
        grid_draw(&watch->items, canvas, &cells, watch->pane->focused);
    }
}

static void move(void *state, enum motion motion)
{
    grid_move(&((struct watch *)state)->items, motion);
}

static void click(void *state, int x, int y)
{
    grid_click(&((struct watch *)state)->items, x, y);
}

static bool find(void *state, const char *text)
{
    struct watch *watch = state;
    if (!items_of(watch))
        return false;
    struct table_cells adapter;
    struct cells cells = item_cells(watch, &adapter);
    return grid_find(&watch->items, &cells, ITEM_NAME, text);
}

static void graph_item(void *state)
{
    struct watch *watch = state;
    const struct table *items = items_of(watch);
    if (!items || watch->items.row >= table_row_count(items)) {
        subject_open_menu(watch);
        return;
    }
    struct row *subject =
        row_new(KIND_TABLE, section_name(watch->document->sections.items[watch->section]));
    subject = row_with(subject, "item", table_cell(items, watch->items.row, ITEM_NAME)->text);
    subject_choose(watch, row_with(subject, "stage", row_field(watch->subject, "stage")));
    pane_show_view(watch->pane, &sim_graph_view);
}

static const struct action actions[] = {
    {"graph-item", {K_ENTER}, "graph it", "watch the item under the cursor converge", graph_item},
    {0},
};

const struct view sim_items_view = {
    .name = "Items",
    .help = "observed against expected, for every item of a loot table",
    .actions = actions,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
};
