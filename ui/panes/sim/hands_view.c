/* The latest trials in full, newest first. */
#include "ui/panes/sim/story_view.h"

static void draw(void *state, struct canvas canvas)
{
    struct sim_state *sim = state;
    if (!sim_result_beside_graph(sim, &canvas))
        return;
    size_t count = sim->told.count;
    sim->hands_skipped = MIN(sim->hands_skipped, count - (count > 0));
    for (size_t i = count - sim->hands_skipped; i-- > 0 && canvas.height > 1;) {
        const struct told_trial *trial = &sim->told.items[i];
        story_view_draw(canvas_take_top(&canvas, story_view_height(trial, canvas.width)), trial);
        canvas_take_top(&canvas, 1);
    }
}

static void move(void *state, enum motion motion)
{
    struct sim_state *sim = state;
    sim->hands_skipped = motion_apply(motion, sim->hands_skipped, sim->told.count, 5);
}

const struct view sim_hands_view = {
    .name = "Trials",
    .help = "the latest hands or drops, with their mulligans and effects",
    .draw = draw,
    .move = move,
};
