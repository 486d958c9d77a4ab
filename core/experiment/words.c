#include "core/experiment/words.h"

#include "core/deck/report/assumptions.h"
#include "core/loot/report/odds_report.h"

static char *loot_title(const struct experiment *experiment)
{
    struct openings openings = experiment->openings;
    struct strbuf title = {0};
    strbuf_addf(&title, "%s: %s, in ", experiment->loot->tables.items[0].name, experiment->subject);
    if (openings_are_one(openings))
        strbuf_add(&title, "one opening");
    else
        loot_run_describe(openings.stages, openings.per_stage, &title);
    return strbuf_take(&title);
}

char *sim_title(const struct experiment *experiment)
{
    if (experiment->loot)
        return loot_title(experiment);
    struct strbuf title = {0};
    strbuf_add(&title, section_name(experiment->saved.section));
    strbuf_separate(&title, ": ");
    deck_question_describe(&experiment->question, &experiment->saved.deck.setup, &title);
    return strbuf_take(&title);
}

void sim_assumptions(const struct experiment *experiment, struct strings *phrases)
{
    if (experiment->loot) {
        struct strbuf settings = {0};
        loot_settings_describe(experiment->loot, &settings);
        if (settings.length)
            strings_add(phrases, settings.data);
        strbuf_free(&settings);
    } else {
        deck_assume_all(&experiment->saved, &experiment->question, &experiment->effects, phrases);
    }
}
