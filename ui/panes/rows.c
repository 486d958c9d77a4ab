/* The plainest pane: a section's rows as they stand. The linker uses it for any pane that has no
 * definition of its own. */
#include "ui/panes/pane.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/prompt.h"

struct rows_pane {
    struct pane *pane;
    struct grid grid;
};

static void *create(struct pane *pane)
{
    struct rows_pane *rows = xcalloc(1, sizeof *rows);
    rows->pane = pane;
    return rows;
}

static void fill(void *context, size_t index, size_t column, struct cell_look *cell)
{
    const struct rows_pane *rows = context;
    const struct row *row = pane_section(rows->pane)->rows.items[index];
    strbuf_add(&cell->text, column ? row->value : row->key);
}

static void draw(void *state, struct canvas canvas)
{
    static const struct column columns[] = {{.title = "Key"}, {.title = "Value"}};
    struct rows_pane *rows = state;
    const struct section *section = pane_section(rows->pane);
    struct cells cells = {columns, COUNT_OF(columns), section ? section->rows.count : 0, fill,
                          rows};
    grid_draw(&rows->grid, canvas, &cells, rows->pane->focused);
}

static void move(void *state, enum motion motion)
{
    grid_move(&((struct rows_pane *)state)->grid, motion);
}

static bool set_value(void *state, const char *text, struct error *error)
{
    struct rows_pane *rows = state;
    const struct section *section = pane_section(rows->pane);
    if (!section || rows->grid.row >= section->rows.count)
        return FAIL(error, "there is no row here");
    struct section *draft = section_draft(section);
    const struct row *row = section->rows.items[rows->grid.row];
    section_replace(draft, rows->grid.row, row_with_value(row_retain(row), text));
    pane_edit(rows->pane, draft, "set %s", row->key);
    return true;
}

static void edit(void *state)
{
    prompt_open(((struct rows_pane *)state)->pane->dialogs,
                &(struct prompt_spec){.label = "Value", .accept = set_value}, state);
}

static const struct action actions[] = {{"edit", {K_ENTER}, "edit", "change the value", edit}, {0}};
static const struct view view = {
    .name = "Rows", .help = "the rows", .actions = actions, .draw = draw, .move = move};
static const struct view *const views[] = {&view, NULL};

#define PLAIN_PANE(symbol, title, section_kind)                                    \
    __attribute__((weak)) const struct pane_type symbol = {.name = (title),        \
                                                           .kind = (section_kind), \
                                                           .views = views,         \
                                                           .create = create,       \
                                                           .destroy = free}

PLAIN_PANE(loot_pane, "Loot", KIND_TABLE);
PLAIN_PANE(deck_pane, "Deck", KIND_DECK);
PLAIN_PANE(sim_pane, "Simulation", NULL);
PLAIN_PANE(speed_pane, "Speed", KIND_SPEED);
