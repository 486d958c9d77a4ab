/* The next draws of a game that is underway. */
#include "core/deck/report/assumptions.h"
#include "core/deck/report/reports.h"
#include "core/deck/rows/check.h"

enum { MOST_ROWS = 60, USUAL_ROWS = 5 };

/* 1 - C(size - copies, draws) / C(size, draws), by the shorter of its two equal products. */
static struct number chance_to_draw(int copies, int size, int draws)
{
    int shorter = MIN(copies, draws), longer = MAX(copies, draws);
    mpq_t chance;
    mpq_init(chance);
    mpz_bin_uiui(mpq_denref(chance), (unsigned long)size, (unsigned long)shorter);
    mpz_bin_uiui(mpq_numref(chance), (unsigned long)(size - longer), (unsigned long)shorter);
    mpz_sub(mpq_numref(chance), mpq_denref(chance), mpq_numref(chance));
    mpq_canonicalize(chance);
    struct number number = number_exact(chance);
    mpq_clear(chance);
    return number;
}

static void add_cards(struct report *report, const struct deck *deck, int unseen, int draws)
{
    struct table *table =
        report_add_table(report, NULL, (const char *[]){"Card", "Seen", "Left", NULL});
    if (draws == 1)
        table_field(table, NULL, "Next draw");
    else
        table_fieldf(table, NULL, "In %d draws", draws);
    ARRAY_EACH (card, deck->cards) {
        int left = card->copies - card->seen;
        struct number chance = chance_to_draw(left, unseen, draws);
        json_t *entry = deck_report_entry(report, "unseen");
        json_object_set_new(entry, "name", json_of_text(card->name));
        json_object_set_new(entry, "left", json_integer(left));
        table_add_text(table, card->name);
        table_add_count(table, card->seen);
        table_add_count(table, left);
        deck_report_number(table, CELL_CHANCE, entry, "chance", &chance);
        number_free(&chance);
    }
}

/* Only a failure at the number of draws that was asked for fails the report. */
static bool add_draws(struct report *report, const struct deck_study *study, int draws, bool asked,
                      struct error *error)
{
    struct deck_solver solver = deck_study_solver(study, asked ? 1 : 2 * USUAL_ROWS);
    struct deck_question question = study->question;
    struct table *table = report->tables.items[1];
    json_t *entry = deck_report_entry(report, "draws");
    question.timing = (struct deck_timing){.moment = AT_DRAW, .number = draws};
    table_add_count(table, draws);
    json_object_set_new(entry, "draws", json_integer(draws));
    for (int credit = 0; credit < 2; credit++) {
        struct number chance;
        bool ok = deck_solve_midgame(&solver, &question, credit, &chance, error);
        if (asked && !credit && !ok)
            return false;
        if (asked && !credit)
            json_object_set_new(report->json, "result", json_of_number(&chance));
        deck_report_number(table, CELL_CHANCE, entry, credit ? "with_seen" : "chance",
                           ok ? &chance : NULL);
        if (ok)
            series_add(report->chart->series.items[credit], draws, chance.value);
        number_free(&chance);
    }
    return true;
}

static bool add_question(struct report *report, const struct deck_study *study, int draws, int room,
                         struct error *error)
{
    const char *ask = study->question.ask;
    report_add_table(report, ask, (const char *[]){"Draws", "In them", "With those seen", NULL});
    struct chart *chart = deck_report_chart(report, ask, "draws");
    chart_add_series(chart, "in the draws alone", SERIES_LINE);
    chart_add_series(chart, "with the cards seen", SERIES_LINE);
    int last = CLAMP(USUAL_ROWS, draws, room);
    for (int count = CLAMP(last - MOST_ROWS + 1, MIN(draws, 1), draws); count <= last; count++)
        if (!add_draws(report, study, count, count == draws, error))
            return false;
    return true;
}

struct report *deck_report_midgame(const struct deck_study *study, int draws, struct error *error)
{
    struct deck rest = deck_unseen(&study->saved->deck);
    struct deck_question any = {.timing = {.moment = AT_DRAW, .number = draws}};
    struct deck_plan plan;
    struct report *report =
        deck_plan_make(&rest, &any, &plan, error) ? deck_report_new(study, NULL, error) : NULL;
    if (report)
        add_cards(report, &study->saved->deck, plan.size, draws);
    if (report && study->question.ask &&
        !add_question(report, study, draws, plan.size - plan.prizes, error)) {
        report_free(report);
        report = NULL;
    }
    if (report) {
        struct strings phrases = {0};
        deck_assume_setup(&rest, &phrases);
        strings_add(&phrases, "no card's effect is played");
        deck_assume_names(&study->saved->deck, &study->question, &phrases);
        deck_cautions(study->saved, &study->question, &phrases);
        deck_report_state(report, &phrases);
    }
    deck_plan_free(&plan);
    deck_free(&rest);
    return report;
}
