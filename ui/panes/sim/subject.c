#include "ui/panes/sim/subject.h"

#include "core/base/text.h"
#include "core/loot/rows/read.h"
#include "ui/widgets/menu.h"

enum { MOST_ITEMS_OFFERED = 5000 };

static void renew(struct watch *watch)
{
    watch->wishes.experiment++;
    watch_restart(watch);
}

static void replace_row(struct row **owner, struct row *row)
{
    row_release(*owner);
    *owner = row;
}

/* NULL if there is none. */
static struct row *under_cursor(const struct watch *watch, const char *kind)
{
    const struct pane *source = pane_of_kind(watch->pane, kind);
    return source->section >= 0 && source->type->subject ? source->type->subject(source->state)
                                                         : NULL;
}

void subject_choose(struct watch *watch, struct row *subject)
{
    watch->kind = row_is(subject, KIND_TABLE) ? KIND_TABLE : KIND_DECK;
    replace_row(&watch->subject, subject);
    replace_row(&watch->cursor, NULL);
    renew(watch);
}

static void follow_cursor(struct watch *watch)
{
    struct row *cursor = under_cursor(watch, watch->kind);
    if (!cursor)
        return;
    bool moved = watch->cursor && !row_equal(cursor, watch->cursor);
    bool is_watched = watch->subject && row_equal(cursor, watch->subject);
    if (moved && !is_watched && !watch->pinned) {
        replace_row(&watch->subject, row_retain(cursor));
        renew(watch);
    }
    replace_row(&watch->cursor, cursor);
}

/* The section that the subject names, or else the one that its pane shows; -1 if there is none. */
static int find_section(const struct watch *watch)
{
    int named = watch->subject && *watch->subject->value
                    ? document_find(pane_document(watch->pane), watch->kind, watch->subject->value)
                    : -1;
    return named >= 0 ? named : pane_of_kind(watch->pane, watch->kind)->section;
}

/* Whether all that the simulation reads is as it was. A table may open any other table. */
static bool is_unchanged(const struct watch *watch, const struct document *now, int section)
{
    const struct document *before = watch->document;
    if (!before || watch->section < 0 || section < 0)
        return before && section == watch->section;
    if (before->sections.items[watch->section] != now->sections.items[section])
        return false;
    if (before == now || !text_equal(watch->kind, KIND_TABLE))
        return true;
    if (before->sections.count != now->sections.count)
        return false;
    for (size_t i = 0; i < now->sections.count; i++)
        if (section_is(now->sections.items[i], KIND_TABLE) &&
            now->sections.items[i] != before->sections.items[i])
            return false;
    return true;
}

void subject_update(struct watch *watch)
{
    struct row *sent = pane_take_subject(watch->pane);
    if (sent) {
        subject_choose(watch, sent);
        watch->paused = false;
    }
    const char *other = text_equal(watch->kind, KIND_DECK) ? KIND_TABLE : KIND_DECK;
    if (pane_of_kind(watch->pane, watch->kind)->section < 0 &&
        pane_of_kind(watch->pane, other)->section >= 0) {
        watch->kind = other;
        replace_row(&watch->subject, NULL);
    }
    follow_cursor(watch);
    const struct document *now = pane_document(watch->pane);
    int section = find_section(watch);
    if (!is_unchanged(watch, now, section))
        renew(watch);
    struct document *before = watch->document;
    watch->document = document_retain(now);
    watch->section = section;
    document_release(before);
}

static void forget_choices(struct watch *watch)
{
    ARRAY_EACH (choice, watch->choices)
        row_release(*choice);
    ARRAY_FREE(watch->choices);
}

static void chosen(void *state, size_t index)
{
    struct watch *watch = state;
    subject_choose(watch, row_retain(watch->choices.items[index]));
    watch->paused = false;
}

static void offer(struct watch *watch, struct menu *menu, const char *label, struct row *subject)
{
    if (watch->subject && row_equal(subject, watch->subject))
        menu_select(menu, watch->choices.count);
    char *detail =
        xformat("%s %s", row_is(subject, KIND_DECK) ? "question of" : "item of", subject->value);
    menu_add(menu, label, detail);
    free(detail);
    ARRAY_PUSH(watch->choices, subject);
}

/* Those of the tables that it opens too. */
static void offer_items(struct watch *watch, struct menu *menu, size_t index)
{
    const struct document *document = pane_document(watch->pane);
    const char *table = section_name(document->sections.items[index]);
    struct loot_model *loot = loot_read(document, index, NULL, &(struct error){0});
    if (!loot)
        return;
    struct row *cursor = under_cursor(watch, KIND_TABLE);
    for (size_t i = 0; i < MIN(loot->items.count, MOST_ITEMS_OFFERED); i++) {
        const char *name = loot->items.items[i];
        struct row *subject = row_with(row_new(KIND_TABLE, table), "item", name);
        offer(watch, menu, name, row_with(subject, "stage", row_field(cursor, "stage")));
    }
    row_release(cursor);
    loot_model_free(loot);
}

void subject_open_menu(struct watch *watch)
{
    forget_choices(watch);
    struct menu *menu = menu_open(watch->pane->dialogs, "Simulate", chosen, watch);
    ARRAY_EACH (section, pane_document(watch->pane)->sections) {
        for (size_t i = 0; section_is(*section, KIND_DECK) && i < (*section)->rows.count; i++) {
            const struct row *row = (*section)->rows.items[i];
            if (row_is(row, "question"))
                offer(watch, menu, row->value,
                      row_with(row_new(KIND_DECK, section_name(*section)), "question", row->value));
        }
    }
    int table = pane_of_kind(watch->pane, KIND_TABLE)->section;
    if (table >= 0)
        offer_items(watch, menu, (size_t)table);
    if (watch->choices.count == 0)
        menu_explain(menu, "There is no saved question and no item yet. Add one in the Deck or the "
                           "Loot pane.");
}

void subject_free(struct watch *watch)
{
    forget_choices(watch);
    row_release(watch->subject);
    row_release(watch->cursor);
    document_release(watch->document);
}
