/* A view that answers one need with several pictures, named on its first line. */
#pragma once

#include "ui/panes/speed/state.h"

/* Of `view`, the actions and what concerns the halves are not used. */
struct page {
    struct view view;
    /* Whether it has anything to show for this equilibrium; NULL if it always has. */
    bool (*applies)(const struct speed_answer *answer);
};

extern const struct page speed_species_page, speed_heatmap_page, speed_bars_page, speed_table_page,
    speed_ladder_page, speed_sweep_page, speed_popular_page;

/* The members of a `struct view` whose `create` calls pages_create(); and its action. */
#define PAGED_VIEW                                                                            \
    .destroy = pages_destroy, .update = pages_update, .draw = pages_draw, .move = pages_move, \
    .click = pages_click, .find = pages_find, .chart = pages_chart, .caption = pages_caption
#define NEXT_PICTURE_ACTION                                                      \
    {                                                                            \
        "picture", {'p'}, "picture", "show this view's next picture", pages_next \
    }

/* `list` ends with NULL. The first that applies shows until another is chosen. */
void *pages_create(struct pane *pane, const struct page *const *list);
void pages_destroy(void *state);
void pages_update(void *state);
void pages_draw(void *state, struct canvas canvas);
void pages_move(void *state, enum motion motion);
void pages_click(void *state, int x, int y);
bool pages_find(void *state, const char *text);
const struct chart *pages_chart(void *state);
void pages_caption(void *state, struct strbuf *title, struct strbuf *foot);
void pages_next(void *state);

/* For the view's actions. */
struct speed_pane *pages_speed(void *state);
bool pages_show(void *state, const struct page *page);
/* Turns to the page, and returns its state. */
void *pages_turn(void *state, const struct page *page);

/* The user's choice, to keep from one run to the next. NULL, or an unknown name, is no choice. */
const char *pages_chosen_name(const void *state);
void pages_choose_named(void *state, const char *name);
