#include "core/experiment/experiment.h"

#include <inttypes.h>

#include "core/deck/model/exact.h"
#include "core/deck/rows/effect_rows.h"
#include "core/deck/sim/trials.h"
#include "core/deck/solve/solve.h"

void experiment_free(struct experiment *experiment)
{
    if (!experiment)
        return;
    free(experiment->subject);
    saved_deck_free(&experiment->saved);
    trial_model_free(experiment->model);
    number_free(&experiment->exact);
    number_free(&experiment->baseline);
    strings_free(&experiment->texts);
    effects_free(&experiment->effects);
    loot_odds_free(&experiment->odds);
    loot_model_free(experiment->loot);
    free(experiment);
}

static struct experiment *finish(struct experiment *experiment)
{
    if (experiment->model)
        return experiment;
    experiment_free(experiment);
    return NULL;
}

/* Too much work is no failure here. Nor, under effects, is a condition that needs them to hold. */
static bool solve_plan(struct experiment *experiment, const struct deck_plan *plan,
                       const struct cancel *cancel, struct error *error)
{
    struct deck_budget budget = {DECK_BUDGET, cancel};
    bool plays = experiment->effects.count > 0;
    mpq_t chance;
    mpq_init(chance);
    bool solved = deck_exact(plan, &budget, chance, error);
    if (solved)
        *(plays ? &experiment->baseline : &experiment->exact) = number_exact(chance);
    mpq_clear(chance);
    experiment->has_baseline = solved && plays;
    experiment->has_exact = solved && !plays;
    return solved || (!cancelled(cancel) && (budget.left < 0 || plays));
}

static void keep_played_effects(struct effects *effects, const struct deck *deck,
                                const struct deck_plan *plan)
{
    for (size_t i = effects->count; i-- > 0;) {
        if (!effects_apply(&(struct effects){&effects->items[i], 1, 1}, deck, plan)) {
            effect_free(&effects->items[i]);
            ARRAY_REMOVE(*effects, i);
        }
    }
}

static const char *keep_text(struct experiment *experiment, const char *text)
{
    if (!text)
        return NULL;
    strings_add(&experiment->texts, text);
    return ARRAY_LAST(experiment->texts);
}

struct experiment *experiment_of_deck(const struct section *section,
                                      const struct deck_question *question, const char *name,
                                      const struct cancel *cancel, struct error *error)
{
    struct experiment *experiment = xcalloc(1, sizeof *experiment);
    experiment->question = *question;
    experiment->question.ask = keep_text(experiment, question->ask);
    experiment->question.given = keep_text(experiment, question->given);
    experiment->subject = xstrdup(name ? name : question->ask);
    const struct deck *deck = &experiment->saved.deck;
    struct effects *effects = &experiment->effects;
    struct deck_plan plan = {0};
    if (deck_read(section, &experiment->saved, error) &&
        deck_plan_make(deck, question, &plan, error) &&
        effect_rows_read(section, deck, effects, error)) {
        bool has_effects = effects->count > 0;
        keep_played_effects(effects, deck, &plan);
        experiment->effects_idle =
            has_effects && !effects->count && question->timing.moment == AT_OPENING_HAND;
        if (solve_plan(experiment, &plan, cancel, error))
            experiment->model =
                deck_trials_new(deck, &plan, effects,
                                experiment->has_exact ? BOTTOM_LIKELIEST : BOTTOM_BY_NEED, error);
    }
    deck_plan_free(&plan);
    return finish(experiment);
}

static bool choose_item(struct experiment *experiment, const char *name, struct error *error)
{
    if (name)
        return loot_model_item(experiment->loot, name, &experiment->item, error);
    if (experiment->odds.count == 0)
        return FAIL(error, "this table has no item that can drop");
    experiment->item = experiment->odds.items[0].item;
    return true;
}

static void describe_loot(struct experiment *experiment)
{
    const struct loot_model *loot = experiment->loot;
    const char *item = loot->items.items[experiment->item];
    experiment->subject =
        loot->staged && openings_are_one(experiment->openings)
            ? xformat("%s on stage %" PRId64, item, experiment->openings.stages.first)
            : xstrdup(item);
    experiment->has_exact = true;
    ARRAY_EACH (odds, experiment->odds) {
        if (odds->item != experiment->item)
            continue;
        experiment->has_exact = odds->chance.method != METHOD_SIMULATED;
        experiment->exact = number_copy(&odds->chance);
        return;
    }
    experiment->exact = deck_whole_number(0);
}

static bool solve_loot(struct experiment *experiment, const struct cancel *cancel,
                       struct error *error)
{
    const struct loot_model *loot = experiment->loot;
    struct openings openings = experiment->openings;
    if (!openings_are_one(openings))
        return loot_run_odds(loot, openings.stages, openings.per_stage, cancel, &experiment->odds,
                             error);
    return loot_require_rows(loot, openings.stages.first, error) &&
           loot_odds(loot, openings.stages.first, true, cancel, &experiment->odds, error);
}

struct experiment *experiment_of_loot(struct loot_model *loot, struct openings openings,
                                      const char *item, const struct cancel *cancel,
                                      struct error *error)
{
    struct experiment *experiment = xcalloc(1, sizeof *experiment);
    experiment->loot = loot;
    experiment->openings = openings;
    if (solve_loot(experiment, cancel, error) && choose_item(experiment, item, error)) {
        describe_loot(experiment);
        experiment->model = loot_trials_new(loot, openings, experiment->item, error);
    }
    return finish(experiment);
}
