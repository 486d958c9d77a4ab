#include "core/deck/report/misses.h"

#include "core/deck/sim/play/misses.h"

void deck_report_misses(struct report *report, const struct player *player, const double *counters,
                        struct tally tally, const char *title)
{
    static const struct heading columns[] = {
        {.key = "reason", .label = "Reason"}, {.key = "share", .label = "Of all games"}, {0}};
    struct table *table = NULL;
    bool listed[MISS_REASONS] = {[MISS_UNEXPLAINED] = true};
    while (tally.hits > 0) {
        int most = -1;
        for (int reason = 0; reason < MISS_REASONS; reason++)
            if (!listed[reason] && counters[reason] > (most < 0 ? 0 : counters[most]))
                most = reason;
        if (most < 0)
            return;

        char *words = miss_describe(player_rules(player), (enum miss)most);
        struct number share = tally_number((struct tally){tally.trials, (int64_t)counters[most]});
        table = table ? table : report_add(report, TABLE_ROWS, "misses", title, columns);
        table_add_text(table, words);
        table_add_number(table, CELL_CHANCE, &share);
        listed[most] = true;
        free(words);
    }
}
