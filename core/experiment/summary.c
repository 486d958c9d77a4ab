#include "core/experiment/summary.h"

#include <inttypes.h>

#include "core/experiment/tables.h"
#include "core/experiment/words.h"
#include "core/loot/sim/trials.h"

struct report *sim_summary(const struct study *study, enum chance_style style)
{
    const struct experiment *experiment = study->experiment;
    char *title = sim_title(experiment);
    struct report *report = report_new("%s", title);
    free(title);
    struct table *facts = sim_facts_table(study, style);
    table_add_text(facts, "Seed");
    table_add_textf(facts, "%" PRIu64, study_run(study)->settings.seed);
    ARRAY_PUSH(report->tables, facts);
    if (study->runs.count > 1)
        ARRAY_PUSH(report->tables, sim_spread_table(study));
    struct strings phrases = {0};
    struct strbuf note = {0};
    sim_assumptions(experiment, &phrases);
    ARRAY_EACH (phrase, phrases)
        strbuf_addf(&note, "%s%s", note.length ? "; " : "Assumes: ", *phrase);
    strings_free(&phrases);
    if (note.length)
        ARRAY_PUSH(report->notes, strbuf_take(&note));
    if (experiment->effects_idle)
        strings_add(&report->notes, SIM_IDLE_EFFECTS);
    if (!experiment->has_exact && !experiment->effects.count)
        strings_add(&report->notes, "An exact answer would be too much work.");
    return report;
}

static json_t *json_of_tally(struct tally tally)
{
    struct interval interval = tally_interval(tally);
    return json_pack("{sIsIsfsfsf}", "trials", (json_int_t)tally.trials, "hits",
                     (json_int_t)tally.hits, "estimate", tally_rate(tally), "low", interval.low,
                     "high", interval.high);
}

static void set_exact(json_t *object, struct tally tally, const struct number *exact)
{
    json_object_set_new(object, "exact", json_of_number(exact));
    json_object_set_new(object, "deviation", json_of_real(tally_deviation(tally, exact->value)));
}

static json_t *json_of_items(const struct study *study)
{
    const struct experiment *experiment = study->experiment;
    int64_t trials = study_run(study)->tally.trials;
    double *counters = run_counters(study_run(study));
    json_t *items = json_array();
    ARRAY_EACH (odds, experiment->odds) {
        const double *own = counters + (size_t)odds->item * LOOT_COUNTERS;
        struct tally tally = {trials, (int64_t)own[LOOT_TRIALS_WITH]};
        json_t *item =
            json_pack("{so}", "name", json_of_text(experiment->loot->items.items[odds->item]));
        json_object_update_new(item, json_of_tally(tally));
        if (odds->chance.method != METHOD_SIMULATED)
            set_exact(item, tally, &odds->chance);
        json_object_set_new(item, "mean", json_of_real(own[LOOT_QUANTITY_OF] / (double)trials));
        json_array_append_new(items, item);
    }
    free(counters);
    return items;
}

static json_t *json_of_effects(const struct effects *effects)
{
    json_t *list = json_array();
    ARRAY_EACH (effect, *effects) {
        struct strbuf text = {0};
        strbuf_addf(&text, "%s: ", effect->card);
        effect_format(effect, &text);
        json_array_append_new(list, json_of_text(text.data));
        strbuf_free(&text);
    }
    return list;
}

static json_t *json_of_study(const struct study *study)
{
    const struct experiment *experiment = study->experiment;
    const struct run *run = study_run(study);
    json_t *json = json_of_tally(run->tally);
    if (experiment->has_exact)
        set_exact(json, run->tally, &experiment->exact);
    if (experiment->has_baseline)
        json_object_set_new(json, "without_effects", json_of_number(&experiment->baseline));
    double chance = study_best_chance(study);
    json_object_update_new(
        json, json_pack("{sIsfsbs{sIsI}sssi}", "seed", (json_int_t)run->settings.seed, "seconds",
                        study->seconds, "complete", run->state == RUN_DONE, "trials_needed", "0.01",
                        (json_int_t)trials_needed(chance, 0.01), "0.001",
                        (json_int_t)trials_needed(chance, 0.001), "kernel",
                        run->settings.kernel->name, "threads", run->settings.threads));
    struct strings phrases = {0};
    sim_assumptions(experiment, &phrases);
    json_object_set_new(json, "assumptions", json_of_strings(&phrases));
    strings_free(&phrases);
    if (experiment->loot)
        json_object_set_new(json, "items", json_of_items(study));
    else
        json_object_set_new(json, "effects", json_of_effects(&experiment->effects));
    if (study->runs.count > 1) {
        json_t *runs = json_array();
        ARRAY_EACH (each, study->runs)
            json_array_append_new(runs, json_of_tally((*each)->tally));
        json_object_set_new(json, "runs", runs);
    }
    return json;
}

struct report *sim_report(const struct study *study, enum chance_style style,
                          struct convergence_view view, bool as_json)
{
    struct report *report = sim_summary(study, style);
    if (study->experiment->loot && !as_json)
        ARRAY_PUSH(report->tables, sim_items_table(study));
    if (study_run(study)->state == RUN_GOING)
        strings_add(&report->notes, "Interrupted: this is the result so far.");
    report->chart = convergence_chart(study, view);
    report->data = sim_trace_table(study);
    report->json = as_json ? json_of_study(study) : NULL;
    return report;
}
