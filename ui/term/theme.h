/* From styles and heat to what this terminal can show. For ui/term alone. */
#pragma once

#include <stdbool.h>

#include "ui/term/style.h"

struct look {
    int glyph; /* only for heat */
    unsigned attributes;
    short pair;
};

/* After curses has started. */
void theme_start(enum repertoire repertoire);
enum repertoire theme_repertoire(void);
/* Whether lines, blocks and signs are drawn in ASCII. */
bool theme_is_ascii(void);
/* Whether one cell can show two values of heat. */
bool theme_splits_cells(void);

struct look theme_style(unsigned style);
struct look theme_heat(double upper, double lower, bool diverging);
