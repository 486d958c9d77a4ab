/* Showing a difference of chances together with its 95% margin, if it has one. */
#pragma once

#include "core/report/table.h"

/* The heading of the margin, which follows that of the gain. */
#define MARGIN_COLUMN \
    {                 \
        .label = ""   \
    }

/* Adds two cells, as "+1.70" and "±0.12". */
void gain_add_cells(struct table *table, const struct number *gain);
/* Adds "+1.70 ±0.12". */
void gain_format(const struct number *gain, struct strbuf *out);
