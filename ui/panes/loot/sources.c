/* Going to "Where does this drop?", and from it to a table. */
#include "core/base/text.h"
#include "core/loot/rows/rows.h"
#include "core/loot/solve/search.h"
#include "ui/panes/loot/views.h"

struct row *loot_with_sought_item(const struct loot_state *loot, struct row *question)
{
    const struct row *row = loot_cursor_row(loot);
    bool apart = row && loot_keeps_variants(pane_section(loot->pane));
    char *variant = apart && text_equal(row->value, loot->item) ? loot_row_variant(row) : NULL;
    question = row_with(question, "sources", variant ? variant : loot->item);
    free(variant);
    return question;
}

void loot_show_sources(void *state)
{
    struct loot_state *loot = state;
    if (!loot->item) {
        pane_say(loot->pane, SEVERITY_NOTE, "Put the cursor on an item first");
        return;
    }
    pane_set_question(loot->pane, pane_question(loot->pane, "sources"));
    pane_show_view(loot->pane, &loot_more_view);
}

void loot_go_to_source(void *state, const struct table *sources, size_t line)
{
    struct loot_state *loot = state;
    const struct document *document = pane_document(loot->pane);
    int index = document_find(document, KIND_TABLE, table_get(sources, line, "table")->text);
    if (index < 0)
        return;

    const struct section *table = document->sections.items[index];
    size_t row = 0;
    while (row < table->rows.count && !loot_row_gives(table->rows.items[row], loot->item, false))
        row++;
    bool listed = row < table->rows.count;

    const struct cell *stage = table_get(sources, line, "stage");
    loot->stage = stage->kind == CELL_COUNT ? stage->count : -1;
    loot->trail.count = 0;
    loot_state_turn(loot, index, listed ? row : 0);
    pane_show_view(loot->pane, listed ? &loot_rows_view : &loot_odds_view);
}
