#include "core/deck/report/gain.h"

#define MARGIN_FORMAT "±%.2f"

static double margin_in_points(const struct number *gain)
{
    return 100 * (gain->high - gain->low) / 2;
}

void gain_add_cells(struct table *table, const struct number *gain)
{
    table_add_number(table, CELL_CHANGE, gain);
    if (gain->method == METHOD_SIMULATED)
        table_add_textf(table, MARGIN_FORMAT, margin_in_points(gain));
    else
        table_add_empty(table);
}

void gain_format(const struct number *gain, struct strbuf *out)
{
    cell_format(&(struct cell){CELL_CHANGE, .number = *gain}, CHANCE_PERCENT, out);
    if (gain->method == METHOD_SIMULATED)
        strbuf_addf(out, " " MARGIN_FORMAT, margin_in_points(gain));
}
