/* Edits of the table in view, through which its locked rows keep their chances. */
#include "core/loot/rows/locks.h"
#include "core/loot/rows/rows.h"
#include "ui/panes/loot/views.h"

static struct loot_model *read_version(const struct loot_state *loot, const struct section *section)
{
    struct loot_snapshot snapshot = {document_draft(pane_document(loot->pane)),
                                     (size_t)loot->section, loot_outer_section(loot), 0};
    document_replace(snapshot.document, snapshot.index, section_retain(section));
    struct loot_model *model = loot_snapshot_read(&snapshot, NULL);
    document_release(snapshot.document);
    return model;
}

/* The table as it stands. It is read, into *own, only if the odds have not caught up with it. */
static const struct loot_model *present_model(const struct loot_state *loot,
                                              struct loot_model **own)
{
    const struct loot_sheet *sheet = loot_sheet(loot);
    bool fresh =
        sheet && !job_busy(&loot->odds) && loot_sheet_section(sheet) == pane_section(loot->pane);
    *own = fresh ? NULL : read_version(loot, pane_section(loot->pane));
    return fresh ? sheet->model : *own;
}

struct section *loot_reweighed(const struct loot_state *loot, const char *weight)
{
    struct section *draft = section_draft(pane_section(loot->pane));
    struct loot_model *own = NULL;
    if (loot_has_locks(draft))
        loot_locks_follow_weight(draft, present_model(loot, &own), loot->row, weight,
                                 loot_stage(loot));
    loot_model_free(own);
    section_replace(draft, loot->row,
                    loot_row_with_weight(row_retain(draft->rows.items[loot->row]), weight));
    return draft;
}

struct section *loot_holding_locks(const struct loot_state *loot, struct section *draft)
{
    if (!loot_has_locks(draft))
        return draft;
    struct loot_model *own, *edited = read_version(loot, draft);
    struct loot_version before = {pane_section(loot->pane), present_model(loot, &own)};
    loot_locks_follow_edit(draft, edited, before, loot_stage(loot));
    loot_model_free(edited);
    loot_model_free(own);
    return draft;
}
