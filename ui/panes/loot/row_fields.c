/* Typing what a row says: one cell at a prompt, or all of it in a form. A field is known by its
 * name; "" stands for the row's own value. */
#include <strings.h>

#include "core/base/text.h"
#include "core/loot/rows/arrange.h"
#include "core/loot/rows/edit.h"
#include "core/loot/rows/rows.h"
#include "core/loot/rows/settings.h"
#include "ui/panes/loot/views.h"
#include "ui/widgets/form.h"

static const char *const offers[] = {"alternatives", "sequence", "all"};

static const struct setting entry_fields[] = {
    {.key = "", .label = "Name", .help = "rows with the same name are the same item"},
    {.include = loot_entry_fields},
    {0},
};

static const struct setting group_fields[] = {
    {.key = "",
     .label = "Offers",
     CHOICE(offers),
     .help = "the first child that passes, children until one fails, or all that pass"},
    {.include = loot_entry_fields},
    {0},
};

static const struct setting pool_fields[] = {
    {.key = "",
     .label = "Mode",
     CHOICE(loot_mode_names),
     .help = "weighted picks one row a roll; unique never picks a row twice; chance tries every "
             "row, with its weight as the chance"},
    {.include = loot_pool_fields},
    {0},
};

static bool may_repeat(const char *field)
{
    const struct setting *known = settings_find(loot_entry_fields, field);
    return known && known->repeats;
}

static void describe(const struct row *row, const char *field, struct strbuf *out)
{
    if (!*field || strcmp(field, "weight") == 0) {
        const char *text = *field ? loot_row_weight(row) : row->value;
        strbuf_add(out, text ? text : "1");
        return;
    }
    for (size_t i = 0; i < row->field_count; i++) {
        if (strcasecmp(row->fields[i].name, field) == 0 && (!out->length || may_repeat(field))) {
            strbuf_separate(out, "; ");
            strbuf_add(out, row->fields[i].value);
        }
    }
}

/* A new row. */
static struct row *changed(const struct row *old, const char *field, const char *text)
{
    struct row *row = row_retain(old);
    if (!*field)
        return row_with_value(row, text);
    if (strcmp(field, "weight") == 0)
        return loot_row_with_weight(row, text);
    if (!may_repeat(field))
        return row_with(row, field, *text ? text : NULL);
    row = row_with(row, field, NULL);
    char *copy = xstrdup(text);
    for (char *rest = copy; rest;) {
        const char *part = text_trim(strsep(&rest, ";"));
        row = *part ? row_with_another(row, field, part) : row;
    }
    free(copy);
    return row;
}

/* A mistake that the row has already does not stand in the way of mending another field. */
static bool check_change(const struct loot_state *loot, const struct row *old, const char *field,
                         const char *text, struct error *error)
{
    const struct section *section = pane_section(loot->pane);
    struct row *row = changed(old, field, text);
    struct error before = {0};
    int depth;
    bool ok = loot_row_check(section, loot->row, row, error) ||
              (!loot_row_check(section, loot->row, old, &before) &&
               strcmp(before.message, error->message) == 0);
    row_release(row);
    return ok && (strcmp(field, "depth") != 0 || !*text ||
                  parse_int(text, 0, LOOT_MOST_DEPTH, &depth, error));
}

/* Unlike loot_cursor_row(), this sees an edit that was made since the last update. */
static const struct row *current_row(const struct loot_state *loot)
{
    const struct section *section = pane_section(loot->pane);
    bool there = section && loot->row < section->rows.count &&
                 loot_row_is_listed(section->rows.items[loot->row]);
    return there ? section->rows.items[loot->row] : NULL;
}

static bool set_field(void *state, const char *field, const char *text, struct error *error)
{
    struct loot_state *loot = state;
    const struct row *row = current_row(loot);
    if (!row)
        return FAIL(error, "the row is gone");
    if (!check_change(loot, row, field, text, error))
        return false;
    bool weight = strcmp(field, "weight") == 0;
    struct section *draft =
        weight ? loot_reweighed(loot, text) : section_draft(pane_section(loot->pane));
    if (!weight) {
        section_replace(draft, loot->row, changed(row, field, text));
        loot_holding_locks(loot, draft);
    }
    if (*field)
        pane_edit(loot->pane, draft, "set the %s of %s", field, row->value);
    else
        pane_edit(loot->pane, draft, "change %s to %s", row->value, text);
    return true;
}

static bool applies(const struct row *row, const char *field)
{
    if (strcmp(field, "quantity") == 0)
        return row_is(row, "item") || row_is(row, "open");
    return !row_is(row, "group") || (strcmp(field, "weight") != 0 && strcmp(field, "luck") != 0);
}

static bool get_field(void *state, const char *field, struct strbuf *out)
{
    const struct row *row = current_row(state);
    if (row)
        describe(row, field, out);
    return row && applies(row, field);
}

static bool accept(void *state, const char *text, struct error *error)
{
    return set_field(state, ((struct loot_state *)state)->asked_field, text, error);
}

/* Where a row's chance is simply its share of the weights, shows what the new one would be. */
static void preview_weight(const struct loot_state *loot, const char *text, struct strbuf *out)
{
    const struct loot_sheet *sheet = loot_sheet(loot);
    const struct loot_row_odds *own =
        sheet && loot_sheet_section(sheet) == loot->seen ? loot_sheet_row(sheet, loot->row) : NULL;
    double weight, others = 0;
    if (!own || own->pool->mode == LOOT_CHANCE || !parse_real(text, &weight, NULL))
        return;
    ARRAY_EACH (entry, own->pool->entries) {
        if (entry->situational || entry->locked || !loot_is_candidate(entry))
            return;
        if (entry != own->entry && loot_is_live(entry->stages, sheet->snapshot.stage))
            others += mpq_get_d(entry->weight);
    }
    if (weight + others > 0) {
        percent_format(weight / (weight + others), out);
        strbuf_add(out, " per roll");
    }
}

static void preview(void *state, const char *text, struct strbuf *out)
{
    const struct loot_state *loot = state;
    struct error error;
    if (!*text || !current_row(loot))
        return;
    if (!check_change(loot, current_row(loot), loot->asked_field, text, &error))
        strbuf_add(out, error.message);
    else if (strcmp(loot->asked_field, "weight") == 0)
        preview_weight(loot, text, out);
}

void loot_ask_field(struct loot_state *loot, const char *field)
{
    const struct row *row = current_row(loot);
    if (!row) {
        loot_add_item(loot);
        return;
    }
    bool pool = row_is(row, "pool");
    const struct setting *known = settings_find(pool ? pool_fields : entry_fields, field);
    if (pool ? !known || known->choices : !applies(row, field)) {
        loot_edit_row(loot);
        return;
    }
    replace_string(&loot->asked_field, field);
    struct strbuf text = {0};
    describe(row, field, &text);
    char *label = xformat("%s of %s", known ? known->label : loot_field_column(field),
                          pool ? "the pool" : row->value);
    prompt_open(loot->pane->dialogs,
                &(struct prompt_spec){
                    .label = label,
                    .text = strbuf_text(&text),
                    .hint = known ? known->help : NULL,
                    .accept = accept,
                    .complete = !*field && row_is(row, "open") ? loot_complete_table : NULL,
                    .preview = preview},
                loot);
    free(label);
    strbuf_free(&text);
}

void loot_edit_cell(void *state)
{
    static const char *const fields[] = {"", "weight", "stages", "quantity"};
    struct loot_state *loot = state;
    const struct row *row = current_row(loot);
    size_t column = loot->rows.column;
    if (row && row_is(row, "pool") && column == COLUMN_QUANTITY) {
        loot_ask_field(loot, "rolls");
    } else if (column < COUNT_OF(fields)) {
        loot_ask_field(loot, fields[column]);
    } else if (column - COLUMN_OWN < loot->columns.count) {
        char *field = loot_column_field(loot->columns.items[column - COLUMN_OWN]);
        loot_ask_field(loot, field);
        free(field);
    }
}

void loot_edit_row(void *state)
{
    struct loot_state *loot = state;
    const struct row *row = current_row(loot);
    if (!row)
        return;
    bool pool = row_is(row, "pool");
    const struct setting *own = row_is(row, "group") ? group_fields : entry_fields;
    ARRAY(struct setting) fields = {0};
    struct strings keys = {0};
    ARRAY_PUSH(fields, (struct setting){.include = pool ? pool_fields : own});
    for (size_t i = 0; !pool && i < loot->columns.count; i++) {
        ARRAY_PUSH(keys, loot_column_field(loot->columns.items[i]));
        ARRAY_PUSH(fields, (struct setting){.key = ARRAY_LAST(keys),
                                            .label = loot->columns.items[i],
                                            .help = "a column of your own"});
    }
    ARRAY_PUSH(fields, (struct setting){0});

    struct form_spec spec = {.title = pool ? "Pool" : "Row", .get = get_field, .set = set_field};
    form_open(loot->pane->dialogs, &spec, fields.items, loot);
    strings_free(&keys);
    ARRAY_FREE(fields);
}

void loot_edit_pool(void *state)
{
    struct loot_state *loot = state;
    struct section *draft = section_draft(loot->seen);
    loot->row = loot_ensure_pool(draft, loot->row);
    pane_edit(loot->pane, draft, "add a pool");
    loot_edit_row(loot);
}

void loot_nudge(struct loot_state *loot, int steps)
{
    const struct row *row = loot_cursor_row(loot);
    if (!row || !loot_row_is_candidate(row)) {
        pane_say(loot->pane, SEVERITY_NOTE, "This row has no weight; Enter changes it");
        return;
    }
    struct strbuf typed = {0}, weight = {0};
    describe(row, "weight", &typed);
    if (loot_nudged(typed.data, steps, loot_mode_at(loot->seen, loot->row) == LOOT_CHANCE, &weight))
        pane_nudge(loot->pane, loot_reweighed(loot, weight.data), "change the weight of %s",
                   row->value);
    else
        loot_ask_field(loot, "weight");
    strbuf_free(&typed);
    strbuf_free(&weight);
}
