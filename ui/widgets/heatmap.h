/* A chart's matrix, as a heatmap over its curve or as stacked bars. */
#pragma once

#include "ui/widgets/chart_view.h"

/* The matrix is not empty. `cursor` may be NULL. */
void heatmap_draw(struct chart_cursor *cursor, struct canvas canvas, const struct chart *chart);
