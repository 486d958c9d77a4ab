/* How many pulls a pity takes. */
#include <inttypes.h>
#include <math.h>

#include "core/base/text.h"
#include "core/loot/report/questions.h"
#include "core/loot/rows/check.h"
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
        strings_addf(notes,
                     plural("Counting from %" PRId64 " pull since the last hit%s.",
                            "Counting from %" PRId64 " pulls since the last hit%s.",
                            (double)pity->from),
                     pity->from, pity->lost ? ", which was not the featured unit" : "");
    strbuf_free(&text);
}

static void add_figure(struct table *record, const char *key, const char *label,
                       enum cell_kind kind, const struct number *number)
{
    if (label && number->method != METHOD_EXACT)
        table_fieldf(record, key, "%s (numerical)", label);
    else
        table_field(record, key, label);
    table_add_number(record, kind, number);
}

static void add_summary(const struct pity_question *question, const struct pity_answer *answer,
                        struct table *record)
{
    bool featured = has_featured(&question->pity);
    add_figure(record, "mean", "Mean pulls", CELL_AMOUNT, &answer->mean);
    add_figure(record, "rate", featured ? "Long-run rate, featured" : "Long-run rate", CELL_CHANCE,
               &answer->rate);
    add_figure(record, "hit_rate", featured ? "Long-run rate, any hit" : NULL, CELL_CHANCE,
               &answer->hit_rate);
    for (int level = 0; level < PITY_LEVELS; level++) {
        char *key = xformat("tries.%d", pity_levels[level]);
        table_add_count(table_fieldf(record, key, "Pulls to be %d%% sure", pity_levels[level]),
                        answer->tries[level]);
        free(key);
    }
    if (answer->worst)
        table_add_count(table_field(record, "worst", "Pulls at worst"), answer->worst);
    else
        table_add_empty(table_field(record, "worst", NULL));
    if (question->pulls < 0)
        return;

    struct strbuf count = {0};
    count_format(question->pulls, &count);
    char *label =
        xformat(plural("Chance within %s pull", "Chance within %s pulls", (double)question->pulls),
                count.data);
    add_figure(record, "chance", label, CELL_CHANCE, &answer->chance);
    strbuf_free(&count);
    free(label);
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
    static const struct heading columns[] = {{"pull", "Pull", "pull", false},
                                             {"on", "Done on it", "on", false},
                                             {"by", "Done by it", "by", false},
                                             {0}};
    struct table *table = report->csv =
        report_add(report, TABLE_ROWS, "distribution", NULL, columns);
    int64_t last = last_shown(answer), stride = (last + MOST_LISTED - 1) / MOST_LISTED;
    for (int64_t pull = stride; pull < last + stride; pull += stride) {
        bool certain = answer->worst && pull >= answer->worst;
        double by = certain ? 1 : pity_curve_at(answer->curve, pull);
        double on = fmax(by - pity_curve_at(answer->curve, pull - 1), 0);
        table_add_count(table, pull);
        table_add_real(table, CELL_CHANCE, on);
        table_add_real(table, CELL_CHANCE, by);
    }
}

static struct report *build(const char *name, const struct pity_question *question,
                            const struct pity_answer *answer, struct values values)
{
    const struct pity *pity = &question->pity;
    double copies = (double)pity->copies;
    struct report *report =
        report_new("%s · pulls for %" PRId64 " %s", *name ? name : "Pity", pity->copies,
                   has_featured(pity) ? plural("featured unit", "featured units", copies)
                                      : plural("hit", "hits", copies));
    add_summary(question, answer, report_add(report, TABLE_RECORD, "", NULL, NULL));
    describe_rules(pity, &report->notes);
    report->chart = distribution_chart(answer, report->title, value_switch(values, "cumulative"));
    if (value_switch(values, "by-pull"))
        add_distribution(answer, report);
    return report;
}

/* A new reference to the saved pity, if there is one, with the question's fields laid over it. */
static struct row *asked_pity(const struct inquiry *inquiry)
{
    const struct section *table = inquiry->section;
    size_t index = (size_t)value_integer(inquiry->values, "row");
    const struct row *saved = pity_row_find(table, value_text(inquiry->values, "name"));
    if (value_typed(inquiry->values, "row") && index < table->rows.count)
        saved = table->rows.items[index];

    struct row *row = saved ? row_retain(saved) : row_new(PITY_KEY, "");
    for (const struct setting *field = pity_fields; field->key; field++)
        if (value_typed(inquiry->values, field->key))
            row = row_with(row, field->key, value_typed(inquiry->values, field->key));
    return row;
}

static struct report *answer_pity(const struct inquiry *inquiry, struct error *error)
{
    /* A pity does not rest on its table's odds, so those are not read. */
    struct name_index names = {0};
    if (inquiry->effort.warnings)
        loot_check_rows(inquiry->document, (int)inquiry->index, &names, inquiry->effort.warnings);
    name_index_free(&names);

    struct row *row = asked_pity(inquiry);
    struct pity_question question;
    struct pity_answer answer = {0};
    struct report *report = NULL;
    if (pity_row_read(row, &question, error) &&
        pity_solve(&question, inquiry->effort.cancel, &answer, error))
        report = build(row->value, &question, &answer, inquiry->values);
    else
        error->line = row->line;
    pity_answer_free(&answer);
    pity_clear(&question.pity);
    row_release(row);
    return report;
}

const struct question_type pity_question_type = {
    .key = "pity",
    .name = "Pity",
    .help = "how many pulls a drop takes when misses raise its chance",
    .settings =
        (const struct setting[]){
            {.include = pity_fields},
            {.key = "by-pull", .type = SETTING_SWITCH, .help = "list the chance for every pull"},
            {.key = "cumulative",
             .type = SETTING_SWITCH,
             .help = "plot the chance of being done by each pull, not on it"},
            {.key = "name",
             .argument = "NAME",
             .help = "the saved pity to use (default: the first in FILE)"},
            {.key = "row",
             INTEGER(0, INT32_MAX),
             .flag = NO_FLAG,
             .help = "the index of that pity's row, in place of its name"},
            {0},
        },
    .command = "pity",
    .checks = true,
    .answer = answer_pity,
};
