#include "ui/app/tabs.h"

/* The digits that the panes leave. */
static const char KEYS[] = "567890";

int tab_key(size_t index)
{
    return index < strlen(KEYS) ? KEYS[index] : 0;
}

bool tabs_press(struct pane *pane, int key)
{
    for (size_t i = 0; key && i < pane->view_states.count; i++) {
        if (tab_key(i) == key) {
            pane_show_view(pane, pane->type->views[i]);
            return true;
        }
    }
    return false;
}

static bool is_among(const struct view *view, enum tabs which)
{
    return which == TABS_OF_ALL || view->editor == (which == TABS_OF_EDITORS);
}

/* Its key and its name, with a space around each. */
static int tab_width(const struct pane *pane, size_t index)
{
    return canvas_measure(pane->type->views[index]->name) + 4;
}

static int tabs_width(const struct pane *pane, enum tabs which, size_t first, size_t end)
{
    int width = 0;
    for (size_t i = first; i < end; i++)
        if (is_among(pane->type->views[i], which))
            width += tab_width(pane, i);
    return width;
}

static void draw_tab(const struct pane *pane, size_t index, struct canvas tab)
{
    const struct view *view = pane->type->views[index];
    int key = tab_key(index) ? tab_key(index) : ' ';
    bool has_keys = pane->focused && index == pane->view;

    if (pane_shows(pane, view)) {
        unsigned style = STYLE_INVERSE | (has_keys ? STYLE_ACCENT | STYLE_BOLD : STYLE_DIM);
        canvas_textf(tab, 0, 0, style, "%s%c %s ", has_keys && pane->split ? "▸" : " ", key,
                     view->name);
    } else {
        canvas_textf(tab, 1, 0, pane->focused ? STYLE_ACCENT : STYLE_DIM, "%c", key);
        canvas_text(tab, 3, 0, STYLE_DIM, view->name);
    }
}

/* Tabs that do not fit drop off the left until the chosen one shows. */
void tabs_draw(struct app *app, struct pane *pane, struct canvas line, enum tabs which)
{
    size_t shown[] = {
        [TABS_OF_ALL] = pane->view, [TABS_OF_EDITORS] = pane->left, [TABS_OF_OTHERS] = pane->right};
    size_t first = 0;
    while (first < shown[which] && tabs_width(pane, which, first, shown[which] + 1) > line.width)
        first++;

    for (size_t i = first; i < pane->view_states.count; i++) {
        if (!is_among(pane->type->views[i], which))
            continue;
        struct canvas tab = canvas_take_left(&line, tab_width(pane, i));
        draw_tab(pane, i, tab);
        ARRAY_PUSH(app->hotspots, (struct hotspot){tab, pane, pane->type->views[i], 0});
    }
}
