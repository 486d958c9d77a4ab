#include "core/deck/report/study.h"

#include "core/base/text.h"
#include "core/deck/report/assumptions.h"

struct deck_solver deck_study_solver(const struct deck_study *study, int answers)
{
    return (struct deck_solver){&study->saved->deck, study->effects, study->cancel, answers};
}

char *deck_study_title(const struct deck_study *study)
{
    struct strbuf title = {0};
    deck_question_describe(&study->question, &study->saved->deck.setup, &title);
    return strbuf_take(&title);
}

static json_t *cards_json(const struct deck *deck)
{
    json_t *cards = json_array();
    ARRAY_EACH (card, deck->cards)
        json_array_append_new(cards, json_pack("{s:o, s:i, s:o}", "name", json_of_text(card->name),
                                               "count", card->copies, "tags",
                                               json_of_strings(&card->tags)));
    return cards;
}

struct report *deck_report_new(const struct deck_study *study, struct number *mulligan,
                               struct error *error)
{
    const struct deck *deck = &study->saved->deck;
    struct deck_solver solver = deck_study_solver(study, 1);
    struct number chance;
    if (!deck_solve_mulligan(&solver, &chance, error))
        return NULL;
    const char *name = section_name(study->saved->section);
    int size = deck_size(deck);
    struct report *report = report_new("%s%s%s, %d card%s", name, *name ? ": " : "",
                                       deck->setup.game->title, size, text_plural(size));
    report->json = json_pack("{s:s, s:i, s:o, s:o}", "game", deck->setup.game->name, "size", size,
                             "cards", cards_json(deck), "mulligan", json_of_number(&chance));
    if (mulligan)
        *mulligan = chance;
    else
        number_free(&chance);
    return report;
}

void deck_report_state(struct report *report, struct strings *phrases)
{
    json_object_set_new(report->json, "assumptions", json_of_strings(phrases));
    strings_add(&report->notes, DECK_ASSUMPTIONS_HEADING);
    ARRAY_EACH (phrase, *phrases)
        strings_addf(&report->notes, "- %s", *phrase);
    strings_free(phrases);
}

void deck_report_assume(struct report *report, const struct deck_study *study)
{
    struct strings phrases = {0};
    deck_assume_all(study->saved, &study->question, study->effects, &phrases);
    deck_report_state(report, &phrases);
}

void deck_report_number(struct table *table, enum cell_kind kind, json_t *object, const char *key,
                        const struct number *number)
{
    if (number)
        table_add_number(table, kind, number);
    else
        table_add_empty(table);
    json_object_set_new(object, key, number ? json_of_number(number) : json_null());
}

json_t *deck_report_entry(struct report *report, const char *key)
{
    if (!json_object_get(report->json, key))
        json_object_set_new(report->json, key, json_array());
    json_t *entry = json_object();
    json_array_append_new(json_object_get(report->json, key), entry);
    return entry;
}

struct chart *deck_report_chart(struct report *report, const char *title, const char *x_title)
{
    report->chart = chart_new(CHART_LINES, title, x_title, "chance");
    report->chart->x.unit = UNIT_COUNT;
    report->chart->y.unit = UNIT_CHANCE;
    return report->chart;
}
