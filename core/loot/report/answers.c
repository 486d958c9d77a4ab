#include "core/loot/report/answers.h"

#include "core/base/name_index.h"
#include "core/base/text.h"
#include "core/loot/model/calc.h"
#include "core/loot/model/percent.h"
#include "core/loot/rows/rows.h"
#include "core/loot/solve/collect.h"
#include "core/loot/solve/odds.h"

static const char *row_name(const struct document *document, const struct loot_place *place)
{
    return document->sections.items[place->table->section]->rows.items[place->entry->row]->value;
}

static void add_weight(struct table *table, mpq_srcptr weight, bool percent)
{
    struct strbuf text = {0};
    loot_weight_format(weight, percent, &text);
    table_add_text(table, strbuf_text(&text));
    strbuf_free(&text);
}

static json_t *fit_json(const struct document *document, const struct loot_fit *fit)
{
    json_t *rows = json_array();
    ARRAY_EACH (change, fit->tuning.changes) {
        struct number weight = number_exact(change->weight);
        if (!fit->weight.exact) {
            number_free(&weight);
            weight.method = METHOD_NUMERICAL;
        }
        json_array_append_new(rows, json_pack("{s:o, s:o, s:o}", "table",
                                              json_of_text(change->place.table->name), "name",
                                              json_of_text(row_name(document, &change->place)),
                                              "weight", json_of_number(&weight)));
        number_free(&weight);
    }
    return json_pack("{s:o, s:o, s:o}", "weight", json_of_number(&fit->weight), "chance",
                     json_of_number(&fit->chance), "rows", rows);
}

void loot_report_target(struct report *report, const struct document *document, const char *name,
                        const struct loot_fits *fits)
{
    const struct loot_fit *exact = &fits->exact;
    const struct loot_fit *whole = fits->whole.tuning.changes.count ? &fits->whole : NULL;
    struct strbuf title = {0};
    strbuf_addf(&title, "To make %s ", name);
    number_format_chance(&exact->chance, CHANCE_PERCENT, &title);
    strbuf_add(&title, " per roll");
    struct table *table =
        report_add_table(report, strbuf_text(&title),
                         (const char *[]){"Table", "Row", "Now", "Weight", "About",
                                          whole ? "Nearest whole" : NULL, NULL});
    for (size_t i = 0; i < exact->tuning.changes.count; i++) {
        const struct loot_change *change = &exact->tuning.changes.items[i];
        bool percent = change->place.entry->percent;
        table_add_text(table, change->place.table->name);
        table_add_textf(table, "%s%s", row_name(document, &change->place),
                        change->moved ? "" : " (locked)");
        add_weight(table, change->place.entry->weight, percent);
        add_weight(table, change->weight, percent);
        table_add_real(table, percent ? CELL_CHANCE : CELL_AMOUNT,
                       rational_to_double(change->weight));
        if (whole)
            add_weight(table, whole->tuning.changes.items[i].weight, false);
    }
    json_t *target = fit_json(document, exact);
    json_object_set_new(target, "name", json_of_text(name));
    json_object_set_new(report->json, "target", target);
    if (whole) {
        json_object_set_new(target, "whole", fit_json(document, whole));
        strings_addf(&report->notes,
                     "Whole weights give %.4g%%, which is %+.3g points from the target.",
                     100 * whole->chance.value, 100 * (whole->chance.value - exact->chance.value));
    }
    strbuf_free(&title);
}

static void add_collection(struct report *report, struct table *table, enum loot_try unit,
                           struct loot_collection *collection, const char *noun)
{
    table_add_textf(table, "%s to see %s%zu %s%s", unit == LOOT_TRY_ROLL ? "Rolls" : "Openings",
                    collection->size > 1 ? "all " : "", collection->size, noun,
                    text_plural((double)collection->size));
    table_add_number(table, CELL_AMOUNT, &collection->tries);
    table_add_text(table, method_name(collection->tries.method));
    json_object_set_new(report->json, unit == LOOT_TRY_ROLL ? "collect" : "collect_openings",
                        json_of_number(&collection->tries));
    number_free(&collection->tries);
}

bool loot_report_collecting(struct report *report, const struct loot_model *model, int64_t stage,
                            const struct strings *names, const struct cancel *cancel,
                            struct error *error)
{
    const char *noun = names->count ? "item" : "row";
    struct loot_collection collection;
    if (!loot_collect(model, stage, names, LOOT_TRY_ROLL, cancel, &collection, error))
        return false;
    struct table *table =
        report_add_table(report, NULL, (const char *[]){"Collecting", "Mean", "Method", NULL});
    add_collection(report, table, LOOT_TRY_ROLL, &collection, noun);
    if (!loot_rolls_vary(model, stage))
        return true;
    struct error cause;
    if (loot_collect(model, stage, names, LOOT_TRY_OPENING, cancel, &collection, &cause))
        add_collection(report, table, LOOT_TRY_OPENING, &collection, noun);
    else
        strings_addf(&report->notes, "Openings to collect are unknown: %s.", cause.message);
    return true;
}

struct subtotal {
    const char *value;
    int64_t rows;
    struct value weight, chance;
};

/* Adds the subtotals of the rows from `first` that are in its pool, and returns the next row. */
static size_t add_pool(struct report *report, const struct section *section, const char *column,
                       const struct loot_rows_odds *odds, size_t first, int number)
{
    const struct loot_pool *pool = odds->items[first].pool;
    ARRAY(struct subtotal) subtotals = {0};
    struct name_index index = {0};
    struct calc calc;
    calc_init(&calc, true, NULL);
    for (; first < odds->count && odds->items[first].pool == pool; first++) {
        const struct loot_row_odds *row = &odds->items[first];
        const char *value = loot_row_column(section->rows.items[row->entry->row], column);
        value = value ? value : "";
        size_t at = (size_t)name_index_add(&index, value, (int)subtotals.count);
        if (at == subtotals.count)
            ARRAY_PUSH(subtotals, (struct subtotal){value, 0, calc.zero, calc.zero});
        struct subtotal *subtotal = &subtotals.items[at];
        subtotal->rows++;
        subtotal->weight =
            calc_add(&calc, subtotal->weight, calc_rational(&calc, row->entry->weight));
        subtotal->chance = (pool->mode == LOOT_CHANCE ? calc_either : calc_add)(
            &calc, subtotal->chance, (struct value){row->chance.value, row->chance.exact});
        calc.numerical |= row->chance.method != METHOD_EXACT;
    }
    struct table *table = ARRAY_LAST(report->tables);
    ARRAY_EACH (subtotal, subtotals) {
        struct number chance = calc_number(&calc, subtotal->chance);
        table_add_text(table, subtotal->value);
        table_add_count(table, number);
        table_add_count(table, subtotal->rows);
        table_add_real(table, CELL_AMOUNT, subtotal->weight.real);
        table_add_number(table, CELL_CHANCE, &chance);
        json_array_append_new(json_object_get(report->json, "subtotals"),
                              json_pack("{s:o, s:i, s:I, s:o}", "value",
                                        json_of_text(subtotal->value), "pool", number, "rows",
                                        (json_int_t)subtotal->rows, "chance",
                                        json_of_number(&chance)));
        number_free(&chance);
    }
    calc_free(&calc);
    name_index_free(&index);
    ARRAY_FREE(subtotals);
    return first;
}

static bool has_column(const struct section *section, const char *column)
{
    ARRAY_EACH (row, section->rows)
        if (loot_row_is_entry(*row) && loot_row_column(*row, column))
            return true;
    return false;
}

bool loot_report_subtotals(struct report *report, const struct document *document,
                           const struct loot_model *model, int64_t stage, const char *column,
                           const struct cancel *cancel, struct error *error)
{
    const struct loot_table *table = &model->tables.items[0];
    const struct section *section = document->sections.items[table->section];
    struct loot_rows_odds odds = {0};
    if (!has_column(section, column))
        return loot_fail_column(section, column, error);
    if (!loot_rows_odds(model, stage, true, cancel, &odds, error))
        return false;
    report_add_table(report, NULL,
                     (const char *[]){column, "Pool", "Rows", "Weight", "Per roll", NULL});
    json_object_set_new(report->json, "subtotals", json_array());
    for (size_t first = 0; first < odds.count;)
        first = add_pool(report, section, column, &odds, first,
                         (int)(odds.items[first].pool - table->pools.items) + 1);
    loot_rows_odds_free(&odds);
    return true;
}
