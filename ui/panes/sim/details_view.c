/* What the command would print: the figures, the spread of the runs and the assumptions. */
#include "ui/panes/sim/watch.h"

static void draw(void *state, struct canvas canvas)
{
    struct watch *watch = state;
    const struct stint *stint = watch_result_or_explain(watch, canvas);
    if (!stint)
        return;
    canvas_paragraph(&canvas, STYLE_BOLD, stint->summary->title);
    report_view_draw(&watch->details, canvas, stint->summary, pane_chance_style(watch->pane));
}

static void move(void *state, enum motion motion)
{
    report_view_move(&((struct watch *)state)->details, motion);
}

const struct view sim_details_view = {
    .name = "Details",
    .help = "the figures, how far the runs differ, and the effects and rules that are assumed",
    .draw = draw,
    .move = move,
};
