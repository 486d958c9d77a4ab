/* The single swaps that help a question most, each one key away. */
#include "ui/panes/deck/actions.h"
#include "ui/panes/deck/footnotes.h"
#include "ui/panes/deck/views.h"

static void update(void *state)
{
    struct deck_ui *ui = state;
    asking_update(&ui->best_swaps, ui->pane, pane_question(ui->pane, "swaps"));
}

static void draw(void *state, struct canvas canvas)
{
    struct deck_ui *ui = state;
    const struct report *report = footnotes_draw_reply(ui, &canvas, &ui->best_swaps);
    if (!report)
        return;
    const struct table *table = report_table(report, "swaps");
    struct table_cells adapter;
    struct cells cells = table_cells(&adapter, table, pane_chance_style(ui->pane));
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_BOLD, table->title);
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
    const struct report *report = asking_report(&ui->best_swaps);
    const struct table *swaps = report ? report_table(report, "swaps") : NULL;
    if (job_busy(&ui->best_swaps.slot))
        pane_say(ui->pane, SEVERITY_NOTE, "The swaps are still being worked out");
    else if (swaps && ui->swaps.row < table_row_count(swaps))
        swap_apply(ui, swaps, ui->swaps.row);
}

static const struct action actions[] = {
    {"make-swap", {K_ENTER}, "make this swap", "make this swap in the deck", make_swap},
    {0},
};

const struct view deck_swaps_view = {
    .name = "Swaps",
    .help = "the single swaps that help a question most",
    .questions = "swaps",
    .actions = actions,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
};
