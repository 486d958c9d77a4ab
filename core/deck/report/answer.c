/* One question: its answer, turn by turn, and over many games. */
#include "core/base/text.h"
#include "core/deck/model/luck.h"
#include "core/deck/report/assumptions.h"
#include "core/deck/report/reports.h"

enum { SHOWN_DIGITS = 50, LUCK_POINTS = 200 };

void deck_exactly(const struct number *chance, struct strbuf *out)
{
    if (chance->method == METHOD_SIMULATED) {
        strbuf_add(out, "simulated, 95% interval ");
        percent_format(chance->low, out);
        strbuf_add(out, " to ");
        percent_format(chance->high, out);
    } else if (!number_format_fraction(chance, SHOWN_DIGITS, out)) {
        strbuf_add(out, chance->method == METHOD_EXACT ? "exact, too long to show" : "numerical");
    }
}

/* An estimate has one way to be shown, with its margin, so it is not repeated. */
static void add_one_in(struct table *table, const struct number *chance)
{
    if (chance->method == METHOD_SIMULATED)
        table_add_empty(table);
    else
        table_add_number(table, CELL_ONE_IN, chance);
}

struct table *deck_answers_new(struct report *report)
{
    return report_add_table(report, NULL,
                            (const char *[]){"Question", "Chance", "Odds", "Exactly", NULL});
}

void deck_answers_add(struct table *table, const char *name, const struct number *chance)
{
    struct strbuf exactly = {0};
    deck_exactly(chance, &exactly);
    table_add_text(table, name);
    table_add_number(table, CELL_CHANCE, chance);
    add_one_in(table, chance);
    table_add_text(table, strbuf_text(&exactly));
    strbuf_free(&exactly);
}

/* A report whose first table and `result` hold the answer, which also goes to *chance. */
static struct report *start_with_answer(const struct deck_study *study, struct number *chance,
                                        struct number *mulligan, struct error *error)
{
    struct deck_solver solver = deck_study_solver(study, 1);
    if (!deck_solve(&solver, &study->question, chance, error))
        return NULL;
    struct report *report = deck_report_new(study, mulligan, error);
    if (!report) {
        number_free(chance);
        return NULL;
    }
    char *title = deck_study_title(study);
    deck_answers_add(deck_answers_new(report), title, chance);
    json_object_set_new(report->json, "result", json_of_number(chance));
    free(title);
    return report;
}

struct report *deck_report_answer(const struct deck_study *study, struct error *error)
{
    struct number chance, mulligan;
    struct report *report = start_with_answer(study, &chance, &mulligan, error);
    if (!report)
        return NULL;
    if (mulligan.value > 0)
        deck_answers_add(report->tables.items[0], "Mulligan", &mulligan);
    deck_report_assume(report, study);
    number_free(&chance);
    number_free(&mulligan);
    return report;
}

/* Turn 0 is the opening hand. Returns whether either side has an answer. */
static bool add_turn(struct report *report, const struct deck_study *study, int turn, int turns,
                     struct error *error)
{
    struct deck_solver solver = deck_study_solver(study, 2 * turns);
    struct deck_question question = study->question;
    struct table *table = report->tables.items[0];
    json_t *entry = deck_report_entry(report, "turns");
    bool any = false;
    table_add_count(table, turn);
    json_object_set_new(entry, "turn", json_integer(turn));
    for (int second = 0; second < 2; second++) {
        question.timing = (struct deck_timing){turn ? AT_TURN : AT_OPENING_HAND, turn,
                                               turn && second, question.timing.extra};
        struct number chance;
        bool ok = deck_solve(&solver, &question, &chance, error);
        deck_report_number(table, CELL_CHANCE, entry, second ? "second" : "first",
                           ok ? &chance : NULL);
        if (ok)
            series_add(report->chart->series.items[second], turn, chance.value);
        number_free(&chance);
        any |= ok;
    }
    return any;
}

struct report *deck_report_turns(const struct deck_study *study, int turns, struct error *error)
{
    const struct deck *deck = &study->saved->deck;
    const struct deck_question *question = &study->question;
    struct report *report = deck_report_new(study, NULL, error);
    if (!report)
        return NULL;
    char *title =
        xformat("%s%s%s by turn, going first and second", question->ask,
                question->given ? ", given " : "", question->given ? question->given : "");
    report_add_table(report, title, (const char *[]){"Turn", "Going first", "Going second", NULL});
    struct chart *chart = deck_report_chart(report, title, "turn");
    chart_add_series(chart, "first", SERIES_LINE);
    chart_add_series(chart, "second", SERIES_LINE);
    free(title);

    int left = deck_size(deck) - deck->setup.hand - deck->setup.prizes - question->timing.extra;
    bool any = false;
    turns = CLAMP(left, 0, turns);
    for (int turn = 0; turn <= turns; turn++)
        any |= add_turn(report, study, turn, turns, error);
    if (!any || cancelled(study->cancel)) {
        report_free(report);
        return NULL;
    }
    struct deck_study last = *study;
    last.question.timing.moment = AT_DRAW;
    last.question.timing.number = turns;
    strings_addf(&report->notes, "Turn 0 is the opening hand. The first player %s turn 1.",
                 deck->setup.game->first_player_draws ? "draws on" : "skips the draw of");
    deck_report_assume(report, &last);
    return report;
}

static void chart_luck(struct report *report, const char *title, double chance, int games,
                       int successes)
{
    struct chart *chart = deck_report_chart(report, title, "successes");
    struct series *so_few = chart_add_series(chart, "so few", SERIES_BARS);
    struct series *more = chart_add_series(chart, "more", SERIES_BARS);
    double *spread = deck_luck_spread(chance, games), least = spread[(int)(chance * games)] * 1e-4;
    int first = 0, last = games;
    while (first < successes && spread[first] < least)
        first++;
    while (last > successes && spread[last] < least)
        last--;
    for (int k = first; k <= last; k += 1 + (last - first) / LUCK_POINTS)
        series_add(k <= successes ? so_few : more, k, spread[k]);
    free(spread);
}

struct report *deck_report_luck(const struct deck_study *study, int games, int successes,
                                struct error *error)
{
    if (successes > games) {
        error_set(error, 0, "%d successes are more than the %d games", successes, games);
        return NULL;
    }
    struct number chance;
    struct report *report = start_with_answer(study, &chance, NULL, error);
    if (!report)
        return NULL;
    char *question = deck_study_title(study);
    char *title = xformat("%d game%s of: %s", games, text_plural(games), question);
    free(question);
    struct table *table =
        report_add_table(report, title, (const char *[]){"Successes", "Chance", "Odds", NULL});
    const struct {
        const char *words, *key;
        int first, last;
    } rows[] = {{"At most", "at_most", 0, successes},
                {"Exactly", "exactly", successes, successes},
                {"At least", "at_least", successes, games}};
    json_t *luck = json_pack("{s:i, s:i, s:f}", "games", games, "successes", successes, "expected",
                             chance.value * games);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct number odds = deck_luck(&chance, games, rows[i].first, rows[i].last);
        table_add_textf(table, "%s %d", rows[i].words, successes);
        deck_report_number(table, CELL_CHANCE, luck, rows[i].key, &odds);
        add_one_in(table, &odds);
        number_free(&odds);
    }
    json_object_set_new(report->json, "luck", luck);
    /* What was asked for comes first, which also makes it the CSV. */
    report->tables.items[1] = report->tables.items[0];
    report->tables.items[0] = table;
    strings_addf(&report->notes, "On average it holds in %.1f of them.", chance.value * games);
    chart_luck(report, title, chance.value, games, successes);
    deck_report_assume(report, study);
    number_free(&chance);
    free(title);
    return report;
}
