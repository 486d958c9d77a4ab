#include "ui/app/frame.h"

#include <math.h>

#include "core/base/clock.h"
#include "ui/app/bars.h"
#include "ui/app/sections.h"

static const double BUSY_AFTER_SECONDS = 0.2;

static void write_captions(const struct pane *pane, struct strbuf *title, struct strbuf *foot)
{
    strbuf_add(title, pane->type->name);
    if (pane_section(pane))
        strbuf_addf(title, " · %s", section_name(pane_section(pane)));
    if (pane_is_live(pane) && pane->type->caption)
        pane->type->caption(pane->state, title, foot);
    if (pane_is_live(pane) && pane_view(pane)->caption)
        pane_view(pane)->caption(pane_view_state(pane), title, foot);
}

static void draw_edges(struct app *app, struct pane *pane, struct canvas area, bool can_zoom,
                       bool busy)
{
    struct strbuf title = {0}, foot = {0};
    write_captions(pane, &title, &foot);
    struct canvas edges = canvas_inset(area, 1, 0), top = canvas_take_top(&edges, 1);
    if (busy)
        canvas_text(canvas_take_right(&top, 10), 0, 0, STYLE_WARNING, " working… ");
    int x = canvas_textf(top, 0, 0, STYLE_ACCENT | STYLE_BOLD, "%s%td", pane->focused ? "▸" : " ",
                         pane - app->desk.panes + 1);
    x = canvas_textf(top, x, 0, pane->focused ? STYLE_BOLD : STYLE_PLAIN, " %s ", title.data);
    canvas_take_left(&top, x + 1);
    if (pane->focused && can_zoom)
        bar_hint_at_right(app, &top, 'z', app->zoomed ? "all panes" : "zoom");
    if (pane->focused && pane->type->kind)
        bar_hint_at_right(app, &top, 'g', "go to");
    if (foot.length)
        canvas_textf(edges, 0, edges.height - 1, STYLE_DIM, " %s ", foot.data);
    strbuf_free(&title);
    strbuf_free(&foot);
}

/* From the tab `first` to before `end`. The chosen one always has a space on both sides. */
static int tabs_width(const struct pane *pane, size_t first, size_t end, int padding)
{
    int width = 0;
    for (size_t i = first; i < end; i++)
        width += canvas_measure(pane->type->views[i]->name) + (i == pane->view ? 2 : padding);
    return width;
}

/* Tabs close up when they do not fit, and then drop off the left until the chosen one shows. */
static void draw_tabs(struct app *app, struct pane *pane, struct canvas line)
{
    struct canvas key = canvas_take_left(&line, 2);
    canvas_text(key, 0, 0, pane->focused ? STYLE_ACCENT | STYLE_BOLD : STYLE_DIM, "v");
    ARRAY_PUSH(app->hotspots, (struct hotspot){key, pane, NULL, 'v'});
    size_t first = 0, count = pane->view_states.count;
    int padding = tabs_width(pane, 0, count, 2) <= line.width ? 2 : 1;
    while (first < pane->view && tabs_width(pane, first, pane->view + 1, padding) > line.width)
        first++;
    for (size_t i = first; i < count; i++) {
        const struct view *view = pane->type->views[i];
        struct canvas tab = canvas_take_left(&line, tabs_width(pane, i, i + 1, padding));
        unsigned chosen = STYLE_INVERSE | (pane->focused ? STYLE_ACCENT | STYLE_BOLD : STYLE_DIM);
        if (i == pane->view)
            canvas_textf(tab, 0, 0, chosen, " %s ", view->name);
        else
            canvas_text(tab, padding == 2 || i > pane->view, 0, STYLE_DIM, view->name);
        ARRAY_PUSH(app->hotspots, (struct hotspot){tab, pane, view, 0});
    }
}

static void draw_empty(struct app *app, struct pane *pane, struct canvas inside)
{
    inside = canvas_inset(inside, 2, 1);
    canvas_textf(canvas_take_top(&inside, 2), 0, 0, STYLE_BOLD, "No %s yet.",
                 model_of(pane->type->kind)->noun);
    canvas_paragraph(&inside, STYLE_PLAIN, pane->type->empty ? pane->type->empty : "");
    canvas_take_top(&inside, 1);
    for (const struct action *action = empty_pane_actions; action->name; action++) {
        struct canvas line = canvas_take_top(&inside, 1);
        canvas_textf(line, 0, 0, STYLE_ACCENT | STYLE_BOLD, "%c", action->keys[0]);
        canvas_text(line, 3, 0, STYLE_PLAIN, action->help);
        ARRAY_PUSH(app->hotspots, (struct hotspot){line, pane, NULL, action->keys[0]});
    }
}

double frame_draw(struct app *app, struct pane *pane, struct canvas area, bool can_zoom)
{
    double busy_from = jobs_busy_since(app->desk.jobs, pane) + BUSY_AFTER_SECONDS;
    bool busy = clock_now() >= busy_from;
    canvas_box(area, pane->focused ? STYLE_ACCENT : STYLE_DIM);
    draw_edges(app, pane, area, can_zoom, busy);
    struct canvas inside = canvas_inset(area, 2, 1);
    if (pane_is_live(pane)) {
        if (pane->view_states.count > 1)
            draw_tabs(app, pane, canvas_take_top(&inside, 1));
        pane_view(pane)->draw(pane_view_state(pane), inside);
    } else {
        draw_empty(app, pane, inside);
    }
    return busy ? INFINITY : busy_from;
}
