/* Taking over the terminal, and giving it back on every exit that can be caught. */
#pragma once

#include "core/base/error.h"
#include "ui/term/canvas.h"

/* Fails when there is no terminal, or one that cannot move its cursor. With `input_spent`,
 * standard input was a file that has been read, and keys come from the terminal of the output. */
bool terminal_start(enum repertoire repertoire, bool input_spent, struct error *error);
void terminal_end(void);

void terminal_use_mouse(bool on);
bool terminal_uses_mouse(void);
/* Stops the program as Ctrl-Z does, and returns when it is continued. */
void terminal_suspend(void);
/* Makes the next frame repaint every cell. */
void terminal_invalidate(void);

/* Sleeps until there is input (unless `listen` is false), one of the other descriptors can be read,
 * a signal arrives or `seconds` pass; they may be infinite. Resizes are dealt with here. */
void terminal_wait(bool listen, const int *others, size_t count, double seconds);
/* The signal that asks the program to end, SIGHUP for a terminal that is gone; or 0. */
int terminal_ending(void);

/* A frame is drawn from blank; only what differs from the last one is sent. */
struct canvas terminal_begin_frame(void);
/* Shows the text cursor there, in this frame. */
void terminal_place_cursor(struct canvas canvas, int x, int y);
void terminal_end_frame(void);
