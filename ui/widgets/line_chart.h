/* Lines, bands and bars over two labelled axes, in braille dots. */
#pragma once

#include "core/report/chart.h"
#include "ui/term/canvas.h"

void line_chart_draw(struct canvas canvas, const struct chart *chart);
