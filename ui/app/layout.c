#include "ui/app/layout.h"

#include <math.h>

#include "ui/app/bars.h"
#include "ui/app/frame.h"
#include "ui/term/terminal.h"

enum { LEAST_WIDTH = 60, LEAST_HEIGHT = 16, FOUR_PANE_WIDTH = 120, FOUR_PANE_HEIGHT = 36 };
enum { SPLIT_WIDTH = 110 };

/* Returns whether a pane or a view has come into view. */
static bool place_panes(struct app *app, struct canvas area, bool all)
{
    bool uncovered = false;
    struct canvas rows[2] = {canvas_take_top(&area, area.height / 2), area};
    area.y = rows[0].y;
    area.height += rows[0].height;
    for (size_t i = 0; i < PANE_COUNT; i++) {
        struct canvas *row = &rows[i / 2];
        struct canvas quarter = canvas_take_left(row, i % 2 ? row->width : row->width / 2);
        app->frames[i] = all ? quarter : i == app->desk.focus ? area : (struct canvas){0};

        struct pane *pane = &app->desk.panes[i];
        bool visible = app->frames[i].width > 0;
        bool split = !all && app->frames[i].width >= SPLIT_WIDTH && pane_is_live(pane) &&
                     pane->left != pane->right;
        uncovered |= (visible && !pane->visible) || (split && !pane->split);
        pane->visible = visible;
        pane->split = split;
    }
    return uncovered;
}

static void ask_for_room(struct canvas screen)
{
    char *text = xformat("The window is %d×%d, and oddsmith needs at least %d×%d.", screen.width,
                         screen.height, LEAST_WIDTH, LEAST_HEIGHT);
    canvas_paragraph(&screen, STYLE_PLAIN, text);
    free(text);
}

double layout_draw(struct app *app, struct canvas screen)
{
    app->hotspots.count = 0;
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        place_panes(app, (struct canvas){0}, false);
        ask_for_room(screen);
        dialogs_draw(&app->desk.dialogs, screen); /* quitting may have a question */
        return INFINITY;
    }
    bool roomy = screen.width >= FOUR_PANE_WIDTH && screen.height >= FOUR_PANE_HEIGHT;
    bool all = roomy && !app->zoomed;
    struct canvas area = screen, footer = canvas_take_bottom(&area, 1);
    struct canvas status = roomy ? canvas_take_bottom(&area, 1) : footer;
    struct canvas top = canvas_take_top(&area, !all);

    /* A pane may rest while it is hidden, and a view must be updated before it is drawn. */
    double wake = INFINITY;
    if (place_panes(app, area, all)) {
        desk_update(&app->desk);
        wake = 0;
    }
    for (size_t i = 0; i < PANE_COUNT; i++)
        if (app->desk.panes[i].visible)
            wake = fmin(wake, frame_draw(app, &app->desk.panes[i], app->frames[i], roomy));
    bar_draw_file(app, roomy ? &status : &top);
    bar_draw_panes(app, top);
    if ((!bar_draw_message(app, status) || roomy) && !dialogs_any(&app->desk.dialogs))
        bar_draw_keys(app, footer);
    dialogs_draw(&app->desk.dialogs, screen);
    return wake;
}

void layout_bring_up(struct app *app)
{
    static const double PATIENCE_SECONDS = 0.1;
    desk_update(&app->desk);
    jobs_settle(app->desk.jobs, PATIENCE_SECONDS);
    desk_update(&app->desk);
    layout_draw(app, terminal_begin_frame());
}
