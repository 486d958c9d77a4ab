#include "core/experiment/subject.h"

#include "core/deck/model/token.h"
#include "core/loot/model/stages.h"
#include "core/loot/rows/read.h"

static bool can_be_planned(const struct deck *deck, const struct deck_question *question)
{
    struct deck_plan plan;
    bool ok = deck_plan_make(deck, question, &plan, NULL);
    deck_plan_free(&plan);
    return ok;
}

static struct experiment *of_saved_deck(const struct saved_deck *saved, const struct row *subject,
                                        const struct cancel *cancel, struct error *error)
{
    struct deck_question typed = {.ask = row_field(subject, "ask")};
    if (typed.ask && deck_row_timing(subject, &typed.timing, NULL) &&
        can_be_planned(&saved->deck, &typed))
        return experiment_of_deck(saved->section, &typed, NULL, cancel, error);
    const char *name = row_field(subject, "question");
    const struct saved_question *named = name ? saved_deck_question(saved, name, NULL) : NULL;
    if (!named && saved->questions.count)
        named = saved->questions.items;
    if (named)
        return experiment_of_deck(saved->section, &named->question, named->name, cancel, error);
    if (saved->deck.cards.count == 0) {
        error_set(error, 0, "this deck has no cards yet");
        return NULL;
    }
    struct strbuf card = {0};
    token_quote_name(saved->deck.cards.items[0].name, &card);
    struct experiment *experiment = experiment_of_deck(
        saved->section, &(struct deck_question){.ask = strbuf_text(&card)}, NULL, cancel, error);
    strbuf_free(&card);
    return experiment;
}

static struct experiment *of_table(const struct document *document, size_t index,
                                   const struct row *subject, const struct cancel *cancel,
                                   struct error *error)
{
    struct loot_model *loot = loot_read(document, index, NULL, error);
    if (!loot)
        return NULL;
    const char *item = row_field(subject, "item"), *typed_stage = row_field(subject, "stage");
    int64_t stage;
    if (!typed_stage || !parse_integer(typed_stage, 0, LOOT_LAST_STAGE, &stage, NULL))
        stage = loot->named_stages.first;
    if (item && loot_model_find_item(loot, item) < 0)
        item = NULL;
    struct openings openings = opening_on(stage);
    const char *run = row_field(subject, "run"), *per_stage = row_field(subject, "per-stage");
    if (run && per_stage &&
        !(loot_parse_run(loot, run, &openings.stages, error) &&
          parse_integer(per_stage, 1, LOOT_LAST_STAGE, &openings.per_stage, error))) {
        loot_model_free(loot);
        return NULL;
    }
    return experiment_of_loot(loot, openings, item, cancel, error);
}

struct experiment *experiment_of_subject(const struct document *document, size_t index,
                                         const struct row *subject, const struct cancel *cancel,
                                         struct error *error)
{
    const struct section *section = document->sections.items[index];
    if (section_is(section, KIND_TABLE))
        return of_table(document, index, subject, cancel, error);
    struct saved_deck saved;
    struct experiment *experiment =
        deck_read(section, &saved, error) ? of_saved_deck(&saved, subject, cancel, error) : NULL;
    saved_deck_free(&saved);
    return experiment;
}
