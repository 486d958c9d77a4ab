/* The distribution of a count. */
#include "core/deck/report/reports.h"
#include "core/deck/solve/counts.h"

static void add_rows(struct report *report, const struct deck_spread *spread, const char *title)
{
    struct table *table = report_add_table(
        report, title, (const char *[]){"Count", "Exactly", "At least", "At most", NULL});
    struct series *bars =
        chart_add_series(deck_report_chart(report, title, "cards"), NULL, SERIES_BARS);
    struct number one = deck_whole_number(1);
    for (size_t i = 0; i + 1 < spread->at_least.count; i++) {
        const struct number *at_least = &spread->at_least.items[i], *more = at_least + 1;
        struct number exactly = deck_difference(at_least, more);
        struct number at_most = deck_difference(&one, more);
        json_t *entry = deck_report_entry(report, "distribution");
        int count = spread->first + (int)i;
        if (exactly.method == METHOD_SIMULATED) /* the difference of two estimates */
            exactly =
                number_simulated(MAX(exactly.value, 0), MAX(exactly.low, 0), MAX(exactly.high, 0));
        table_add_count(table, count);
        json_object_set_new(entry, "count", json_integer(count));
        deck_report_number(table, CELL_CHANCE, entry, "exactly", &exactly);
        deck_report_number(table, CELL_CHANCE, entry, "at_least", at_least);
        deck_report_number(table, CELL_CHANCE, entry, "at_most", &at_most);
        series_add(bars, count, exactly.value);
        number_free(&exactly);
        number_free(&at_most);
    }
    number_free(&one);
}

/* The mean of a count is the sum of the chances that it reaches 1, 2, 3 and so on. */
static void add_mean(struct report *report, const struct deck_spread *spread)
{
    mpq_t sum;
    mpq_init(sum);
    bool exact = spread->whole;
    for (size_t i = 1; exact && i < spread->at_least.count; i++)
        if ((exact = spread->at_least.items[i].exact != NULL))
            mpq_add(sum, sum, spread->at_least.items[i].exact);
    if (exact) {
        struct number mean = number_exact(sum);
        struct strbuf note = {0};
        strbuf_add(&note, "Mean: ");
        number_format_amount(&mean, &note);
        ARRAY_PUSH(report->notes, strbuf_take(&note));
        json_object_set_new(report->json, "mean", json_of_number(&mean));
        number_free(&mean);
    }
    mpq_clear(sum);
}

struct report *deck_report_spread(const struct deck_study *study, const char *count,
                                  struct error *error)
{
    struct deck_study counted = *study;
    counted.question.ask = count;
    counted.effects = NULL;
    struct deck_solver solver = deck_study_solver(&counted, 1);
    struct deck_spread spread;
    struct report *report = NULL;
    if (deck_solve_spread(&solver, &study->question, count, &spread, error) &&
        (report = deck_report_new(study, NULL, error))) {
        char *when = deck_study_title(&counted), *title = xformat("Count of %s", when);
        add_rows(report, &spread, title);
        add_mean(report, &spread);
        if (!spread.whole)
            strings_add(&report->notes, "Only the counts near the mean are listed.");
        deck_report_assume(report, &counted);
        free(title);
        free(when);
    }
    deck_spread_free(&spread);
    return report;
}
