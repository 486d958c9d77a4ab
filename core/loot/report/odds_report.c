#include "core/loot/report/odds_report.h"

#include <inttypes.h>
#include <math.h>

#include "core/base/text.h"
#include "core/loot/model/repeat.h"
#include "core/loot/solve/collect.h"

#define LARGEST_COUNT 1e15 /* past this, the last digits of a double would be made up */

static const int SURENESS[] = {50, 90, 99};

void loot_settings_describe(const struct loot_model *model, struct strbuf *out)
{
    const char *separator = "";
    if (model->luck) {
        strbuf_add(out, "luck ");
        rational_format(model->luck, out);
        separator = ", ";
    }
    ARRAY_EACH (level, model->levels) {
        strbuf_addf(out, "%s%s %d", separator, level->name, level->value);
        separator = ", ";
    }
    ARRAY_EACH (setting, model->switches) {
        strbuf_addf(out, "%s%s %s", separator, setting->name, setting->value ? "on" : "off");
        separator = ", ";
    }
}

static json_t *settings_json(const struct loot_settings *settings, bool switches)
{
    json_t *object = json_object();
    ARRAY_EACH (setting, *settings)
        json_object_set_new(object, setting->name,
                            switches ? json_boolean(setting->value) : json_integer(setting->value));
    return object;
}

struct report *loot_report_new(const struct loot_model *model, const char *detail)
{
    const char *name = model->tables.items[0].name;
    struct report *report = report_new("%s%s%s", name, *name && *detail ? ", " : "", detail);
    report->json = json_pack("{s:o}", "table", json_of_text(name));
    if (model->luck)
        json_object_set_new(report->json, "luck", json_of_real(rational_to_double(model->luck)));
    if (model->levels.count)
        json_object_set_new(report->json, "levels", settings_json(&model->levels, false));
    if (model->switches.count)
        json_object_set_new(report->json, "switches", settings_json(&model->switches, true));
    struct strbuf settings = {0};
    loot_settings_describe(model, &settings);
    if (settings.length)
        strings_addf(&report->notes, "Assumes %s.", settings.data);
    strbuf_free(&settings);
    return report;
}

struct report *loot_stage_report_new(const struct loot_model *model, int64_t stage)
{
    char *detail = model->staged ? xformat("stage %" PRId64, stage) : xstrdup("");
    struct report *report = loot_report_new(model, detail);
    json_object_set_new(report->json, "stage", json_integer(stage));
    free(detail);
    return report;
}

void loot_note_method(struct report *report, enum method method)
{
    if (method == METHOD_NUMERICAL)
        strings_add(&report->notes, "Numerical: exact arithmetic would be too slow here.");
    if (method == METHOD_SIMULATED)
        strings_add(&report->notes,
                    "Simulated, with 95% intervals: calculating would be too slow here.");
}

void loot_tries_format(const struct number *chance, int percent, struct strbuf *out)
{
    double tries = loot_tries_for(chance, percent);
    if (tries < LARGEST_COUNT)
        count_format((int64_t)tries, out);
    else if (isfinite(tries))
        strbuf_addf(out, "%.3g", tries);
    else
        strbuf_add(out, "never");
}

static bool is_same(const struct number *a, const struct number *b)
{
    return a->exact && b->exact && mpq_equal(a->exact, b->exact);
}

/* One `object` is filled in for each item in turn: a long list has no time to build them anew. */
static json_t *item_json(json_t *object, const char *name, const struct loot_item_odds *item,
                         bool per_roll)
{
    json_t *chance = json_frozen(json_of_number(&item->chance));
    json_object_set_new_nocheck(object, "name", json_of_text(name));
    json_object_set_new_nocheck(object, "chance", chance);
    json_object_set_new_nocheck(object, "mean",
                                is_same(&item->mean, &item->chance) ? json_incref(chance)
                                                                    : json_of_number(&item->mean));
    if (!json_object_get(object, "tries"))
        json_object_set_new(object, "tries", json_object());
    json_t *tries = json_object_get(object, "tries");
    for (size_t i = 0; i < COUNT_OF(SURENESS); i++) {
        const char key[] = {(char)('0' + SURENESS[i] / 10), (char)('0' + SURENESS[i] % 10), 0};
        double count = loot_tries_for(&item->chance, SURENESS[i]);
        json_object_set_new_nocheck(
            tries, key, count < LARGEST_COUNT ? json_integer((int64_t)count) : json_of_real(count));
    }
    if (per_roll)
        json_object_set_new_nocheck(object, "per_roll", json_of_number(&item->per_roll));
    return json_frozen(json_incref(object));
}

static void add_row(struct table *table, const char *name, const struct loot_item_odds *item,
                    bool per_roll)
{
    table_add_text(table, name);
    if (per_roll)
        table_add_number(table, CELL_CHANCE, &item->per_roll);
    table_add_number(table, CELL_CHANCE, &item->chance);
    table_add_real(table, CELL_ONE_IN, item->chance.value);
    table_add_number(table, CELL_AMOUNT, &item->mean);
    for (size_t i = 0; i < COUNT_OF(SURENESS); i++) {
        double tries = loot_tries_for(&item->chance, SURENESS[i]);
        if (tries < LARGEST_COUNT)
            table_add_count(table, (int64_t)tries);
        else if (isfinite(tries))
            table_add_real(table, CELL_AMOUNT, tries);
        else
            table_add_empty(table);
    }
}

static struct table *add_table(struct report *report, enum loot_form form, bool per_roll)
{
    static const char *const headings[][2] = {
        {"Item", "item"}, {"Per roll", "per_roll"},   {"Chance", "chance"}, {"Odds", "one_in"},
        {"Mean", "mean"}, {"Tries: 50%", "tries_50"}, {"90%", "tries_90"},  {"99%", "tries_99"},
    };
    struct table *table = report_add_table(report, NULL, (const char *[]){NULL});
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (i != 1 || per_roll)
            table_field(table, NULL, headings[i][form == LOOT_FORM_CSV]);
    return table;
}

static void add_items(struct report *report, const struct loot_model *model, struct loot_odds *odds,
                      enum loot_form form, bool per_roll)
{
    struct table *table = add_table(report, form, per_roll);
    json_t *items = json_array(), *object = json_object();
    enum method method = METHOD_EXACT;
    if (form != LOOT_FORM_JSON)
        ARRAY_RESERVE(table->cells, odds->count * table->columns.count);
    ARRAY_EACH (item, *odds) {
        const char *name = model->items.items[item->item];
        if (form == LOOT_FORM_JSON)
            json_array_append_new(items, item_json(object, name, item, per_roll));
        else
            add_row(table, name, item, per_roll);
        method = MAX(method, item->chance.method);
        loot_item_odds_free(item);
    }
    json_decref(object);
    json_object_set_new(report->json, "items", items);
    loot_note_method(report, method);
}

struct report *loot_odds_report(const struct loot_model *model, int64_t stage,
                                struct loot_odds *odds, enum loot_form form)
{
    struct report *report = loot_stage_report_new(model, stage);
    add_items(report, model, odds, form, form == LOOT_FORM_CSV || loot_rolls_vary(model, stage));
    return report;
}

void loot_run_describe(struct range stages, int64_t per_stage, struct strbuf *out)
{
    strbuf_add(out, "a run of ");
    count_format(per_stage, out);
    strbuf_addf(out, " opening%s on %s", text_plural((double)per_stage),
                stages.first < stages.last ? "each of " : "");
    loot_stages_describe(stages, out);
}

struct report *loot_run_report(const struct loot_model *model, struct range stages,
                               int64_t per_stage, struct loot_odds *odds, enum loot_form form)
{
    struct strbuf detail = {0};
    loot_run_describe(stages, per_stage, &detail);
    struct report *report = loot_report_new(model, strbuf_text(&detail));
    strbuf_free(&detail);
    json_object_set_new(report->json, "run",
                        json_pack("{s:I, s:I, s:I}", "first", (json_int_t)stages.first, "last",
                                  (json_int_t)stages.last, "per_stage", (json_int_t)per_stage));
    add_items(report, model, odds, form, false);
    strings_add(&report->notes, "Chances and means are for the whole run, and a try is one run.");
    return report;
}
