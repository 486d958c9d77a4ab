/* One line of text being typed, with the editing keys of a shell. */
#pragma once

#include "ui/term/canvas.h"
#include "ui/term/input.h"

/* All zeros is an empty line. Release `text`. */
struct line_edit {
    struct strbuf text;
    size_t cursor;      /* in bytes */
    size_t first_shown; /* in bytes, as last drawn */
    bool selected;      /* typing replaces it all; moving keeps it */
};

void line_edit_set(struct line_edit *line, const char *text);
/* Replaces the bytes from `first` up to the cursor. */
void line_edit_replace(struct line_edit *line, size_t first, const char *text);
/* Returns whether the event was one for editing. A paste becomes one line. */
bool line_edit_handle(struct line_edit *line, const struct event *event);
/* Scrolls to show the cursor. Returns the x of character number `column`, counted from 1. */
int line_edit_draw(struct line_edit *line, struct canvas canvas, int column);
/* Puts the cursor on the character that was last drawn at that x. */
void line_edit_click(struct line_edit *line, int x);
