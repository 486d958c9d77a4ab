/* "Make this 5%": finds the weights away from the screen, then offers them. */
#include "core/loot/solve/target.h"

#include "core/base/text.h"
#include "core/loot/rows/edit.h"
#include "core/loot/rows/rows.h"
#include "ui/panes/loot/views.h"
#include "ui/widgets/menu.h"

struct proposal {
    char *label, *detail;
    struct document *document;
};

struct search {
    struct loot_state *loot;
    struct loot_snapshot snapshot;
    char *name, *typed;
    int row;      /* -1 to tune the item of that name */
    bool overall; /* also tune the item for its chance in the outermost table */
    mpq_t chance;
    ARRAY(struct proposal) proposals;
    struct strbuf refusals;
};

/* `factor`, unless NULL, multiplies the whole pool. */
static void propose(struct search *search, const struct loot_model *model,
                    const struct loot_fit *fit, mpq_srcptr factor)
{
    const struct loot_place *place = &fit->tuning.changes.items->place;
    struct strbuf label = {0}, detail = {0};
    mpq_t weight;
    mpq_init(weight);
    loot_tuning_weight(&fit->tuning, weight);
    if (factor)
        mpq_mul(weight, weight, factor);
    strbuf_add(&label, fit->tuning.moved_count > 1 ? "Weights of " : "Weight ");
    loot_weight_format(weight, place->entry->percent, &label);
    if (strchr(label.data, '/') && !place->entry->percent)
        strbuf_addf(&label, " (%.4g)", fit->weight.value);
    if (factor)
        strbuf_addf(&label, ", the rest ×%.0f", mpq_get_d(factor));
    if (place->table->section != (int)search->snapshot.index)
        strbuf_addf(&label, " in %s", place->table->name);
    mpq_clear(weight);

    double miss = 100 * (fit->chance.value - rational_to_double(search->chance));
    strbuf_addf(&detail, "%.4g%%", 100 * fit->chance.value);
    if (search->snapshot.outer != search->snapshot.index)
        strbuf_addf(&detail, " of %s", model->tables.items[0].name);
    if (miss != 0)
        strbuf_addf(&detail, ", %+.2g points off", miss);
    else if (fit->weight.exact)
        strbuf_add(&detail, ", exactly");
    struct document *draft = document_draft(search->snapshot.document);
    if (factor)
        loot_scale_pool(draft, &fit->tuning, factor);
    else
        loot_apply_tuning(draft, &fit->tuning);
    if (search->proposals.count && document_equal(draft, ARRAY_LAST(search->proposals).document))
        document_release(draft);
    else
        ARRAY_PUSH(search->proposals,
                   (struct proposal){strbuf_take(&label), strbuf_take(&detail), draft});
    strbuf_free(&label);
    strbuf_free(&detail);
}

static int entry_at(const struct loot_model *model, int row)
{
    struct loot_places places = {0};
    int id = -1;
    loot_table_places(&model->tables.items[0], &places);
    ARRAY_EACH (place, places)
        if (place->entry->row == row)
            id = place->entry->id;
    ARRAY_FREE(places);
    return id;
}

/* A weight that depends on luck is rounded down, so only whole ones can be written. */
static bool is_floored(const struct search *search, const struct loot_tuning *tuning)
{
    ARRAY_EACH (change, tuning->changes) {
        const struct section *section =
            search->snapshot.document->sections.items[change->place.table->section];
        if (row_field(section->rows.items[change->place.entry->row], "luck"))
            return true;
    }
    return false;
}

/* Small weights are too coarse to round, but a multiple of them all may be whole and exact. */
static void propose_multiple(struct search *search, const struct loot_model *model,
                             const struct loot_fit *exact)
{
    enum { LARGEST_FACTOR = 1000 };
    mpq_t factor;
    mpq_init(factor);
    mpq_set_ui(factor, 1, 1);
    ARRAY_EACH (change, exact->tuning.changes)
        mpz_lcm(mpq_numref(factor), mpq_numref(factor), mpq_denref(change->weight));
    if (!model->luck && mpq_cmp_ui(factor, 1, 1) > 0 && mpq_cmp_ui(factor, LARGEST_FACTOR, 1) <= 0)
        propose(search, model, exact, factor);
    mpq_clear(factor);
}

static void search_in(struct search *search, size_t table, int row, const struct cancel *cancel)
{
    struct loot_snapshot snapshot = search->snapshot;
    snapshot.index = table;
    struct loot_model *model = loot_snapshot_read(&snapshot, NULL);
    struct loot_target target = {row < 0 ? strings_find(&model->items, search->name) : -1,
                                 entry_at(model, row), snapshot.stage, search->chance};
    struct loot_fits fits;
    struct error error;
    if (loot_fit_target(model, &target, cancel, &fits, &error)) {
        bool whole = fits.whole.tuning.changes.count > 0;
        if (!whole || !is_floored(search, &fits.exact.tuning))
            propose(search, model, &fits.exact, NULL);
        if (whole) {
            propose(search, model, &fits.whole, NULL);
            propose_multiple(search, model, &fits.exact);
        }
    } else {
        strbuf_separate(&search->refusals, "; ");
        strbuf_addf(&search->refusals, "%s cannot be %s of %s: %s", search->name, search->typed,
                    model->tables.items[0].name, error.message);
    }
    loot_fits_free(&fits);
    loot_model_free(model);
}

static void work(void *task, const struct cancel *cancel)
{
    struct search *search = task;
    if (search->overall)
        search_in(search, search->snapshot.outer, -1, cancel);
    search_in(search, search->snapshot.index, search->row, cancel);
}

static void take(void *state, size_t index)
{
    struct loot_state *loot = state;
    const struct search *search = loot->target.done;
    if (!search || search->snapshot.document != pane_document(loot->pane)) {
        pane_say(loot->pane, SEVERITY_WARNING, "The table has changed since; set the target again");
        return;
    }
    const struct proposal *proposal = &search->proposals.items[index];
    pane_say(loot->pane, SEVERITY_NOTE, "%s makes %s %s", proposal->label, search->name,
             proposal->detail);
    pane_edit_document(loot->pane, document_draft(proposal->document), "tune %s to %s",
                       search->name, search->typed);
}

static void finish(void *task)
{
    const struct search *search = task;
    struct loot_state *loot = search->loot;
    if (!search->proposals.count) {
        pane_say(loot->pane, SEVERITY_ERROR, "%s", strbuf_text(&search->refusals));
    } else if (search->proposals.count == 1 && !search->overall) {
        take(loot, 0);
    } else {
        char *title = xformat("Make %s %s", search->name, search->typed);
        struct menu *menu = menu_open(loot->pane->dialogs, title, take, loot);
        if (search->refusals.length)
            menu_explain(menu, "%s.", search->refusals.data);
        ARRAY_EACH (proposal, search->proposals)
            menu_add(menu, proposal->label, proposal->detail);
        free(title);
    }
}

static void release(void *task)
{
    struct search *search = task;
    ARRAY_EACH (proposal, search->proposals) {
        free(proposal->label);
        free(proposal->detail);
        document_release(proposal->document);
    }
    ARRAY_FREE(search->proposals);
    strbuf_free(&search->refusals);
    document_release(search->snapshot.document);
    mpq_clear(search->chance);
    free(search->name);
    free(search->typed);
    free(search);
}

static bool start(struct loot_state *loot, int row, const char *text, struct error *error)
{
    static const struct job_type job = {.work = work, .finish = finish, .release = release};
    const struct row *source = loot_cursor_row(loot);
    struct search *search = xmalloc(sizeof *search);
    *search = (struct search){.loot = loot,
                              .snapshot = loot_take_snapshot(loot),
                              .name = xstrdup(loot->asked_name),
                              .typed = xstrdup(text),
                              .row = row,
                              .overall = loot->trail.count &&
                                         (row < 0 || (source && row_is(source, "item")))};
    mpq_init(search->chance);
    if (!parse_probability(text, search->chance, error)) {
        release(search);
        return false;
    }
    pane_start_job(loot->pane, &loot->target, &job, search);
    return true;
}

static bool accept_for_row(void *state, const char *text, struct error *error)
{
    return start(state, (int)((struct loot_state *)state)->row, text, error);
}

static bool accept_for_item(void *state, const char *text, struct error *error)
{
    return start(state, -1, text, error);
}

static void ask(struct loot_state *loot, const char *name,
                bool (*accept)(void *, const char *, struct error *))
{
    if (!name) {
        pane_say(loot->pane, SEVERITY_NOTE, "First go to a row that has a weight");
        return;
    }
    replace_string(&loot->asked_name, name);
    char *label = xformat("Make %s", name);
    prompt_open(loot->pane->dialogs,
                &(struct prompt_spec){.label = label,
                                      .hint = "its chance per roll: 5%, 0.05 or 1/20",
                                      .accept = accept},
                loot);
    free(label);
}

void loot_target_row(void *state)
{
    const struct row *row = loot_cursor_row(state);
    bool weighed = row && loot_row_is_candidate(row);
    if (weighed)
        loot_reach_row(state);
    ask(state, weighed ? row->value : NULL, accept_for_row);
}

void loot_target_item(void *state)
{
    ask(state, ((struct loot_state *)state)->item, accept_for_item);
}
