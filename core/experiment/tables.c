#include "core/experiment/tables.h"

#include <math.h>

#include "core/loot/sim/trials.h"

/* Moves the text into the next cell. */
static void add_built(struct table *table, struct strbuf *text)
{
    table_add_text(table, strbuf_text(text));
    strbuf_free(text);
}

static void add_count_fact(struct table *table, const char *label, int64_t count)
{
    struct strbuf text = {0};
    count_format(count, &text);
    table_add_text(table, label);
    add_built(table, &text);
}

static void add_chance_fact(struct table *table, const char *label, const struct number *chance,
                            enum chance_style style)
{
    struct strbuf text = {0};
    number_format_chance(chance, style, &text);
    table_add_text(table, label);
    add_built(table, &text);
}

static void add_estimate_facts(struct table *table, struct tally tally)
{
    struct number estimate = tally_number(tally);
    /* Enough places to tell the two ends apart. */
    int places = CLAMP((int)-floor(log10((estimate.high - estimate.low) * 50)), 2, 12);
    add_chance_fact(table, "Estimate", &estimate, CHANCE_PERCENT);
    table_add_text(table, "95% interval");
    table_add_textf(table, "%.*f-%.*f%%", places, estimate.low * 100, places, estimate.high * 100);
}

/* To two places, and never -0. */
static double shown_deviation(struct tally tally, const struct number *exact)
{
    return round(tally_deviation(tally, exact->value) * 100) / 100 + 0.0;
}

struct table *sim_facts_table(const struct study *study, enum chance_style style)
{
    const struct experiment *experiment = study->experiment;
    struct tally tally = study_run(study)->tally;
    struct table *table = table_new(NULL, (const char *[]){"", "", NULL});
    add_count_fact(table, "Trials", tally.trials);
    add_count_fact(table, "Hits", tally.hits);
    if (tally.trials)
        add_estimate_facts(table, tally);
    if (experiment->has_exact)
        add_chance_fact(table, "Exact", &experiment->exact, style);
    if (experiment->has_baseline)
        add_chance_fact(table, "No effects", &experiment->baseline, style);
    if (experiment->has_exact && tally.trials) {
        table_add_text(table, "Off by");
        table_add_textf(table, "%+.2f std errors", shown_deviation(tally, &experiment->exact));
    }
    if (experiment->has_exact || (tally.hits > 0 && tally.hits < tally.trials)) {
        add_count_fact(table, "For ±1 point", trials_needed(study_best_chance(study), 0.01));
        add_count_fact(table, "For ±0.1", trials_needed(study_best_chance(study), 0.001));
    }
    return table;
}

static void add_expected(struct table *table, enum cell_kind kind, const struct number *number)
{
    if (number->method == METHOD_SIMULATED)
        table_add_empty(table);
    else
        table_add_number(table, kind, number);
}

struct table *sim_items_table(const struct study *study)
{
    const struct experiment *experiment = study->experiment;
    struct table *table =
        table_new(NULL, (const char *[]){"Item", "Observed", "Expected", "Std errors", "Mean",
                                         "Expected mean", NULL});
    int64_t trials = study_run(study)->tally.trials;
    double *counters = run_counters(study_run(study));
    ARRAY_EACH (odds, experiment->odds) {
        const double *own = counters + (size_t)odds->item * LOOT_COUNTERS;
        struct tally tally = {trials, (int64_t)own[LOOT_TRIALS_WITH]};
        struct number observed = tally_number(tally);
        table_add_text(table, experiment->loot->items.items[odds->item]);
        table_add_number(table, CELL_CHANCE, &observed);
        add_expected(table, CELL_CHANCE, &odds->chance);
        double deviation = shown_deviation(tally, &odds->chance);
        add_expected(table, CELL_AMOUNT, &(struct number){.value = deviation, odds->chance.method});
        table_add_real(table, CELL_AMOUNT, own[LOOT_QUANTITY_OF] / (double)MAX(trials, 1));
        add_expected(table, CELL_AMOUNT, &odds->mean);
    }
    free(counters);
    return table;
}

struct table *sim_spread_table(const struct study *study)
{
    char *title = xformat("%zu independent runs", study->runs.count);
    struct table *table = table_new(title, (const char *[]){"Trials", "Lowest", "Highest", NULL});
    free(title);
    const struct trace *trace = &study_run(study)->trace;
    for (size_t mark = 0, power = 10; mark < trace->count; mark++) {
        if (trace->marks[mark].trials != (int64_t)power)
            continue;
        double lowest = 1, highest = 0;
        ARRAY_EACH (run, study->runs) {
            if (mark >= (*run)->trace.count)
                return table;
            lowest = fmin(lowest, tally_rate((*run)->trace.marks[mark]));
            highest = fmax(highest, tally_rate((*run)->trace.marks[mark]));
        }
        table_add_count(table, (int64_t)power);
        table_add_real(table, CELL_CHANCE, lowest);
        table_add_real(table, CELL_CHANCE, highest);
        power *= 10;
    }
    return table;
}

struct table *sim_trace_table(const struct study *study)
{
    const struct run *run = study_run(study);
    struct table *table =
        table_new(NULL, (const char *[]){"trials", "hits", "estimate", "low", "high", NULL});
    for (size_t i = 0; i < run_mark_count(run); i++) {
        struct tally mark = run_mark(run, i);
        struct interval interval = tally_interval(mark);
        table_add_count(table, mark.trials);
        table_add_count(table, mark.hits);
        table_add_real(table, CELL_CHANCE, tally_rate(mark));
        table_add_real(table, CELL_CHANCE, interval.low);
        table_add_real(table, CELL_CHANCE, interval.high);
    }
    return table;
}
