/* The Deck pane's views. All of them use the pane's own state. */
#pragma once

#include "ui/panes/deck/state.h"

extern const struct view deck_cards_view, deck_turns_view, deck_count_view, deck_copies_view,
    deck_swaps_view, deck_luck_view, deck_midgame_view, deck_report_view;

/* overview.c, for the actions of the Cards view. */
void overview_draw(void *state, struct canvas canvas);
void overview_move(void *state, enum motion motion);
void overview_click(void *state, int x, int y);
bool overview_find(void *state, const char *text);
void overview_caption(void *state, struct strbuf *title, struct strbuf *foot);

/* Draws the footnotes and cuts them off *canvas. Returns the view's report; or NULL, having drawn
 * why there is none. */
const struct report *study_view_begin(struct deck_ui *ui, enum study_kind kind,
                                      struct canvas *canvas);
/* For the lower edge: which question the view is about, and how to change that. */
void study_view_caption(void *state, struct strbuf *title, struct strbuf *foot);
const struct chart *study_view_chart(const struct deck_ui *ui, enum study_kind kind);
