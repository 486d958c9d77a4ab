/* What a change to the list would do: more or fewer copies, and single swaps. */
#include "core/deck/report/assumptions.h"
#include "core/deck/report/reports.h"
#include "core/deck/solve/swaps.h"

enum { MOST_SWAPS = 20 };

static void add_points(struct report *report, const struct what_if *what_if, const char *title)
{
    struct table *table =
        report_add_table(report, title, (const char *[]){"Copies", "Chance", "Change", "", NULL});
    struct series *line =
        chart_add_series(deck_report_chart(report, title, "copies"), NULL, SERIES_LINE);
    ARRAY_EACH (point, what_if->points) {
        json_t *entry = deck_report_entry(report, "what_if");
        struct number change = deck_difference(&point->chance, &what_if->now);
        bool now = point->copies == what_if->copies;
        bool fewest = what_if->fewest.solved && point->copies == what_if->fewest.copies;
        table_add_count(table, point->copies);
        json_object_set_new(entry, "copies", json_integer(point->copies));
        deck_report_number(table, CELL_CHANCE, entry, "chance",
                           point->solved ? &point->chance : NULL);
        deck_report_number(table, CELL_CHANGE, entry, "change", point->solved ? &change : NULL);
        table_add_textf(table, "%s%s%s", now ? DECK_MARK_NOW : "", now && fewest ? ", " : "",
                        fewest          ? "target"
                        : point->solved ? ""
                                        : "no game");
        if (point->solved)
            series_add(line, point->copies, point->chance.value);
        number_free(&change);
    }
}

static void add_target(struct report *report, const struct what_if *what_if, mpq_srcptr target)
{
    const struct what_if_point *fewest = &what_if->fewest;
    double level = rational_to_double(target);
    struct strbuf note = {0};
    if (fewest->solved)
        strbuf_addf(&note, "The fewest copies that reach ");
    else
        strbuf_addf(&note, "No number of copies up to %d reaches ", what_if->room);
    percent_format(level, &note);
    if (fewest->solved) {
        strbuf_addf(&note, ": %d, with ", fewest->copies);
        number_format_chance(&fewest->chance, CHANCE_PERCENT, &note);
    }
    strbuf_add_char(&note, '.');
    ARRAY_PUSH(report->notes, strbuf_take(&note));
    json_object_set_new(report->json, "fewest",
                        fewest->solved ? json_pack("{s:i, s:o}", "copies", fewest->copies, "chance",
                                                   json_of_number(&fewest->chance))
                                       : json_null());
    struct series *line = chart_add_series(report->chart, "target", SERIES_REFERENCE);
    series_add(line, 0, level);
    series_add(line, ARRAY_LAST(what_if->points).copies, level);
}

struct report *deck_report_what_if(const struct deck_study *study,
                                   const struct what_if_request *request, struct error *error)
{
    struct deck_solver solver = deck_study_solver(study, 1);
    struct what_if what_if;
    struct report *report = NULL;
    if (what_if_solve(&solver, &study->question, request, &what_if, error) &&
        (report = deck_report_new(study, NULL, error))) {
        char *question = deck_study_title(study);
        char *title = xformat("%s, by copies of %s", question, request->cards);
        json_object_set_new(report->json, "result", json_of_number(&what_if.now));
        add_points(report, &what_if, title);
        if (request->target)
            add_target(report, &what_if, request->target);
        strings_addf(&report->notes, "Copies trade places with %s.",
                     request->instead ? request->instead : "cards that do not matter here");
        if (what_if.grown)
            strings_addf(&report->notes, "Extra copies are like %s, and the last listed go first.",
                         what_if.grown);
        deck_report_assume(report, study);
        free(question);
        free(title);
    }
    what_if_free(&what_if);
    return report;
}

static void add_side(struct table *table, json_t *entry, const struct deck *deck,
                     const struct swap_kind *kind, bool out)
{
    const char *const *names = out ? kind->outs.items : kind->ins.items;
    size_t count = out ? kind->outs.count : kind->ins.count;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_of_text(names[i]));
    json_object_set_new(entry, out ? "out" : "in", list);
    if (!out && kind->group > 0)
        json_object_set_new(entry, "like", json_of_text(deck->cards.items[kind->example].name));
    if (count == 1)
        table_add_text(table, names[0]);
    else if (kind->group == 0)
        table_add_text(table, "any unrelated card");
    else if (count)
        table_add_textf(table, "%s or %zu like it", names[0], count - 1);
    else
        table_add_textf(table, "new, like %s", deck->cards.items[kind->example].name);
}

static void note_limits(struct report *report, const struct deck *deck, const struct swaps *swaps)
{
    struct strbuf names = {0};
    ARRAY_EACH (kind, swaps->kinds)
        if (!swap_kind_can_grow(kind)) {
            strbuf_separate(&names, ", ");
            strbuf_add(&names, deck->cards.items[kind->example].name);
        }
    if (names.length)
        strings_addf(&report->notes, "Already at the limit of %d: %s.",
                     deck->setup.game->most_copies, names.data);
    strbuf_free(&names);
}

static void add_swaps(struct report *report, const struct deck_study *study,
                      const struct swaps *swaps)
{
    const struct deck *deck = &study->saved->deck;
    struct strbuf title = {0};
    strbuf_add(&title, "Now ");
    number_format_chance(&swaps->now, CHANCE_PERCENT, &title);
    strbuf_add(&title, ": ");
    deck_question_describe(&study->question, &deck->setup, &title);
    struct table *table = report_add_table(
        report, title.data, (const char *[]){"Take out", "Put in", "Chance", "Change", NULL});
    strbuf_free(&title);
    json_object_set_new(report->json, "result", json_of_number(&swaps->now));
    json_object_set_new(report->json, "swaps", json_array());
    for (size_t i = 0; i < MIN(swaps->swaps.count, MOST_SWAPS); i++) {
        const struct swap *swap = &swaps->swaps.items[i];
        json_t *entry = deck_report_entry(report, "swaps");
        add_side(table, entry, deck, swap->out, true);
        add_side(table, entry, deck, swap->in, false);
        deck_report_number(table, CELL_CHANCE, entry, "chance", &swap->chance);
        deck_report_number(table, CELL_CHANGE, entry, "change", &swap->change);
    }
    if (swaps->swaps.count == 0 || swaps->swaps.items[0].change.value <= 0)
        strings_add(&report->notes, "No single swap helps.");
    note_limits(report, deck, swaps);
    deck_report_assume(report, study);
}

struct report *deck_report_swaps(const struct deck_study *study, struct error *error)
{
    struct deck_solver solver = deck_study_solver(study, 1);
    struct swaps swaps;
    struct report *report = NULL;
    if (swaps_solve(&solver, &study->question, &swaps, error) &&
        (report = deck_report_new(study, NULL, error)))
        add_swaps(report, study, &swaps);
    swaps_free(&swaps);
    return report;
}
