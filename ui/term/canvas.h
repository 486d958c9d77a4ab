/* A rectangle of the screen to draw in. Drawing is clipped to it, and its x and y count from its
 * top left corner. Any text is safe: control characters get a stand-in, and on an ASCII terminal
 * all is transliterated. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"
#include "ui/term/style.h"

struct canvas {
    int x, y; /* on the screen */
    int width, height;
};

/* The part of that rectangle that lies inside `canvas`; it may be empty. */
struct canvas canvas_part(struct canvas canvas, int x, int y, int width, int height);
struct canvas canvas_inset(struct canvas canvas, int columns, int rows);
/* Each cuts a strip off *canvas, and returns the strip. */
struct canvas canvas_take_top(struct canvas *canvas, int rows);
struct canvas canvas_take_bottom(struct canvas *canvas, int rows);
struct canvas canvas_take_left(struct canvas *canvas, int columns);
struct canvas canvas_take_right(struct canvas *canvas, int columns);
/* For a place on the screen, such as a click's. */
bool canvas_contains(struct canvas canvas, int screen_x, int screen_y);

/* The cells that the text takes on this terminal. */
int canvas_measure(const char *text);
/* Text that does not fit ends in an ellipsis. Each returns the x after the text. */
int canvas_text(struct canvas canvas, int x, int y, unsigned style, const char *text);
int canvas_textf(struct canvas canvas, int x, int y, unsigned style, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* Returns the x at which the text starts. */
int canvas_text_right(struct canvas canvas, int y, unsigned style, const char *text);

/* Breaks text at spaces and newlines into lines that fit on this terminal. */
void canvas_wrap(const char *text, int width, struct strings *lines);
/* The lines that a paragraph takes. */
int canvas_paragraph_height(const char *text, int width);
/* Each wraps the text at the top or the bottom of *canvas, and cuts off the lines that it took. */
void canvas_paragraph(struct canvas *canvas, unsigned style, const char *text);
void canvas_footnote(struct canvas *canvas, unsigned style, const char *text);

/* For one-cell shapes, given as U'─'. */
void canvas_glyph(struct canvas canvas, int x, int y, unsigned style, unsigned glyph);
void canvas_fill(struct canvas canvas, unsigned style, unsigned glyph);
/* Clears the canvas and draws a border on its edge. */
void canvas_box(struct canvas canvas, unsigned style);
/* A bar across the first line, or up the first column, for a fraction from 0 to 1. */
void canvas_bar(struct canvas canvas, unsigned style, double fraction);
void canvas_column(struct canvas canvas, unsigned style, double fraction);

/* How many values of heat one cell shows: 2, one above the other, or 1. */
int canvas_heat_per_cell(void);
/* Values run from 0 to 1, and NaN is blank. */
void canvas_heat(struct canvas canvas, int x, int y, double upper, double lower, bool diverging);
