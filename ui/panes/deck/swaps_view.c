/* The single swaps that help a question most, each one key away. */
#include "ui/panes/deck/actions.h"
#include "ui/panes/deck/studies.h"
#include "ui/panes/deck/views.h"

static void update(void *state)
{
    study_update(state, STUDY_SWAPS);
}

static void draw(void *state, struct canvas canvas)
{
    struct deck_ui *ui = state;
    const struct report *report = study_view_begin(ui, STUDY_SWAPS, &canvas);
    if (!report)
        return;
    struct table_cells adapter;
    struct cells cells =
        table_cells(&adapter, report->tables.items[0], pane_chance_style(ui->pane));
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_BOLD, report->tables.items[0]->title);
    ARRAY_EACH (note, report->notes)
        canvas_text(canvas_take_bottom(&canvas, 1), 0, 0, STYLE_PLAIN, *note);
    grid_draw(&ui->swaps, canvas, &cells, ui->pane->focused);
}

static void move(void *state, enum motion motion)
{
    grid_move(&((struct deck_ui *)state)->swaps, motion);
}

static void click(void *state, int x, int y)
{
    grid_click(&((struct deck_ui *)state)->swaps, x, y);
}

static void make_swap(void *state)
{
    struct deck_ui *ui = state;
    const struct report *report = study_report(ui, STUDY_SWAPS);
    const json_t *swaps = report ? json_object_get(report->json, "swaps") : NULL;
    if (job_busy(&ui->studies[STUDY_SWAPS]))
        pane_say(ui->pane, SEVERITY_NOTE, "The swaps are still being worked out");
    else if (ui->swaps.row < json_array_size(swaps))
        swap_apply(ui, json_array_get(swaps, ui->swaps.row));
}

static const struct action actions[] = {
    {"make-swap", {K_ENTER}, "make this swap", "make this swap in the deck", make_swap},
    {0},
};

const struct view deck_swaps_view = {
    .name = "Swaps",
    .help = "the single swaps that help a question most",
    .actions = actions,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
    .caption = study_view_caption,
};
