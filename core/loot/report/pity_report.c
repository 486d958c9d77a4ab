#include "core/loot/report/pity_report.h"

#include <inttypes.h>
#include <math.h>

#include "core/base/text.h"
#include "core/loot/solve/pity_solve.h"

enum { MOST_BARS = 400, MOST_LISTED = 10000 };

static void add_percent(mpq_srcptr chance, struct strbuf *out)
{
    mpq_t percent;
    mpq_init(percent);
    mpq_set_ui(percent, 100, 1);
    mpq_mul(percent, percent, chance);
    size_t start = out->length;
    rational_format(percent, out);
    if (strchr(strbuf_text(out) + start, '/')) {
        strbuf_truncate(out, start);
        rational_format(chance, out);
    } else {
        strbuf_add_char(out, '%');
    }
    mpq_clear(percent);
}

static bool has_featured(const struct pity *pity)
{
    return mpq_cmp_ui(pity->featured, 1, 1) < 0;
}

static void describe_rules(const struct pity *pity, struct strings *notes)
{
    struct strbuf text = {0};
    strbuf_add(&text, "A pull hits ");
    add_percent(pity->rate, &text);
    strbuf_add(&text, " of the time");
    if (pity->soft) {
        strbuf_add(&text, ", plus ");
        add_percent(pity->step, &text);
        strbuf_addf(&text, " for each pull from number %" PRId64, pity->soft);
    }
    int64_t certain = pity_certain_pull(pity);
    if (certain > 1 && certain <= PITY_MOST_PULLS)
        strbuf_addf(&text, "; pull %" PRId64 " is certain", certain);
    strings_addf(notes, "%s.", strbuf_text(&text));
    strbuf_truncate(&text, 0);
    add_percent(pity->featured, &text);
    if (has_featured(pity))
        strings_addf(notes, "A hit is the featured unit %s of the time%s.", strbuf_text(&text),
                     pity->guarantee ? ", and always after one that was not" : "");
    if (pity->from || pity->lost)
        strings_addf(notes, "Counting from %" PRId64 " pull%s since the last hit%s.", pity->from,
                     text_plural((double)pity->from),
                     pity->lost ? ", which was not the featured unit" : "");
    strbuf_free(&text);
}

static void add_figure(struct table *table, const char *label, enum cell_kind kind,
                       const struct number *number)
{
    table_add_textf(table, "%s%s", label, number->method == METHOD_EXACT ? "" : " (numerical)");
    table_add_number(table, kind, number);
}

static void add_summary(const struct pity_question *question, const struct pity_answer *answer,
                        struct table *table)
{
    bool featured = has_featured(&question->pity);
    add_figure(table, "Mean pulls", CELL_AMOUNT, &answer->mean);
    add_figure(table, featured ? "Long-run rate, featured" : "Long-run rate", CELL_CHANCE,
               &answer->rate);
    if (featured)
        add_figure(table, "Long-run rate, any hit", CELL_CHANCE, &answer->hit_rate);
    for (int level = 0; level < PITY_LEVELS; level++) {
        table_add_textf(table, "Pulls to be %d%% sure", pity_levels[level]);
        table_add_count(table, answer->tries[level]);
    }
    if (answer->worst) {
        table_add_text(table, "Pulls at worst");
        table_add_count(table, answer->worst);
    }
    if (question->pulls >= 0) {
        struct strbuf label = {0};
        strbuf_add(&label, "Chance within ");
        count_format(question->pulls, &label);
        strbuf_addf(&label, " pull%s", text_plural((double)question->pulls));
        add_figure(table, strbuf_text(&label), CELL_CHANCE, &answer->chance);
        strbuf_free(&label);
    }
}

static json_t *summary_json(const struct pity_question *question, const struct pity_answer *answer)
{
    json_t *tries = json_object();
    for (int level = 0; level < PITY_LEVELS; level++) {
        char *key = xformat("%d", pity_levels[level]);
        json_object_set_new(tries, key, json_integer(answer->tries[level]));
        free(key);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o*}", "mean", json_of_number(&answer->mean),
                     "rate", json_of_number(&answer->rate), "hit_rate",
                     json_of_number(&answer->hit_rate), "tries", tries, "worst",
                     answer->worst ? json_integer(answer->worst) : json_null(), "chance",
                     question->pulls >= 0 ? json_of_number(&answer->chance) : NULL);
}

/* The distribution is shown to its end if that is near, and otherwise to 99.9%. */
static int64_t last_shown(const struct pity_answer *answer)
{
    int64_t last = pity_curve_reach(answer->curve, 0.999);
    return answer->worst && answer->worst <= last + last / 4 + 8 ? answer->worst : last;
}

static struct chart *distribution_chart(const struct pity_answer *answer, const char *title,
                                        bool cumulative)
{
    struct chart *chart = chart_new(CHART_LINES, title, "Pulls",
                                    cumulative ? "Done by this pull" : "Done on this pull");
    chart->x.unit = UNIT_COUNT;
    chart->y.unit = UNIT_CHANCE;
    chart->y.high = cumulative;
    struct series *series = chart_add_series(chart, NULL, cumulative ? SERIES_LINE : SERIES_BARS);
    int64_t last = last_shown(answer), stride = (last + MOST_BARS - 1) / MOST_BARS;
    double before = 0;
    if (cumulative)
        series_add(series, 0, 0);
    for (int64_t pull = stride; pull < last + stride; pull += stride) {
        double within = pity_curve_at(answer->curve, pull);
        series_add(series, (double)pull,
                   cumulative ? within : fmax(within - before, 0) / (double)stride);
        before = within;
    }
    return chart;
}

static void add_distribution(const struct pity_answer *answer, struct report *report)
{
    static const char *const columns[] = {"Pull", "Done on it", "Done by it", NULL};
    struct table *table = report_add_table(report, NULL, columns);
    report->data = table_new(NULL, (const char *[]){"pull", "on", "by", NULL});
    json_t *list = json_array();
    int64_t last = last_shown(answer), stride = (last + MOST_LISTED - 1) / MOST_LISTED;
    for (int64_t pull = stride; pull < last + stride; pull += stride) {
        bool certain = answer->worst && pull >= answer->worst;
        double by = certain ? 1 : pity_curve_at(answer->curve, pull);
        double on = fmax(by - pity_curve_at(answer->curve, pull - 1), 0);
        struct table *both[] = {table, report->data};
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            table_add_count(both[i], pull);
            table_add_real(both[i], CELL_CHANCE, on);
            table_add_real(both[i], CELL_CHANCE, by);
        }
        json_array_append_new(
            list, json_pack("{s:I, s:f, s:f}", "pull", (json_int_t)pull, "on", on, "by", by));
    }
    json_object_set_new(report->json, "distribution", list);
}

static struct report *build(const char *name, const struct pity_question *question,
                            const struct pity_answer *answer, struct pity_report_options options)
{
    const struct pity *pity = &question->pity;
    const char *wanted = has_featured(pity) ? "featured unit" : "hit";
    struct report *report = report_new("%s · pulls for %" PRId64 " %s%s", *name ? name : "Pity",
                                       pity->copies, wanted, text_plural((double)pity->copies));
    add_summary(question, answer, report_add_table(report, NULL, (const char *[]){"", "", NULL}));
    describe_rules(pity, &report->notes);
    report->json = summary_json(question, answer);
    report->chart = distribution_chart(answer, report->title, options.cumulative);
    if (options.by_pull) {
        add_distribution(answer, report);
    } else {
        report->data = table_new(NULL, (const char *[]){"figure", "value", NULL});
        add_summary(question, answer, report->data);
    }
    return report;
}

struct report *pity_report(const struct row *row, struct pity_report_options options,
                           const struct cancel *cancel, struct error *error)
{
    struct pity_question question;
    struct pity_answer answer = {0};
    struct report *report = NULL;
    if (pity_row_read(row, &question, error) && pity_solve(&question, cancel, &answer, error))
        report = build(row->value, &question, &answer, options);
    else
        error->line = row->line;
    pity_answer_free(&answer);
    pity_clear(&question.pity);
    return report;
}
