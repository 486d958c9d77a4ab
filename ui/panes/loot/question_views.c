/* The views that answer one question with a report: subtotals, collecting, and a run of stages. */
#include <inttypes.h>

#include "core/loot/report/answers.h"
#include "core/loot/report/odds_report.h"
#include "ui/panes/loot/views.h"
#include "ui/widgets/form.h"
#include "ui/widgets/menu.h"
#include "ui/widgets/report_view.h"

struct question {
    /* Returns the report, or NULL. */
    struct report *(*answer)(const struct question *question, const struct loot_model *model,
                             const struct cancel *cancel, struct error *error);
    struct loot_snapshot snapshot;
    struct strings words; /* the column, the items of the set, or the stages of the run */
    int64_t per_stage;
    struct report *report;
    struct error error;
};

struct answer_view {
    struct pane *pane;
    struct job_slot slot;
    struct report_view scroll;
};

static void work(void *task, const struct cancel *cancel)
{
    struct question *question = task;
    struct loot_model *model = loot_snapshot_read(&question->snapshot, NULL);
    question->report = question->answer(question, model, cancel, &question->error);
    loot_model_free(model);
}

static void release(void *task)
{
    struct question *question = task;
    document_release(question->snapshot.document);
    strings_free(&question->words);
    report_free(question->report);
    free(question);
}

/* Consumes the question's words, and starts on it unless it is the last one again. */
static void ask(struct answer_view *view, struct question question)
{
    static const struct job_type job = {.work = work, .release = release};
    struct loot_state *loot = loot_state_of(view->pane);
    struct strbuf inputs = {0};
    strbuf_addf(&inputs, "%" PRId64, question.per_stage);
    ARRAY_EACH (word, question.words)
        strbuf_addf(&inputs, "\n%s", *word);
    if (loot_inputs_changed(loot, &view->slot, inputs.data)) {
        struct question *task = xmalloc(sizeof *task);
        *task = question;
        task->snapshot = loot_take_snapshot(loot);
        pane_start_job(view->pane, &view->slot, &job, task);
    } else {
        strings_free(&question.words);
    }
    strbuf_free(&inputs);
}

static void *create(struct pane *pane)
{
    struct answer_view *view = xcalloc(1, sizeof *view);
    view->pane = pane;
    return view;
}

static void destroy(void *state)
{
    job_clear(&((struct answer_view *)state)->slot);
    free(state);
}

static void draw(void *state, struct canvas canvas)
{
    struct answer_view *view = state;
    const struct question *question = view->slot.done;
    if (question && question->report)
        report_view_draw(&view->scroll, canvas, question->report, pane_chance_style(view->pane));
    else if (question)
        canvas_paragraph(&canvas, STYLE_WARNING, question->error.message);
}

static void move(void *state, enum motion motion)
{
    report_view_move(&((struct answer_view *)state)->scroll, motion);
}

static struct loot_state *state_of(const void *view)
{
    return loot_state_of(((const struct answer_view *)view)->pane);
}

static struct report *unless_failed(struct report *report, bool ok)
{
    if (!ok)
        report_free(report);
    return ok ? report : NULL;
}

static struct report *answer_totals(const struct question *question, const struct loot_model *model,
                                    const struct cancel *cancel, struct error *error)
{
    struct report *report = loot_report_new(model, "");
    if (!question->words.count) {
        strings_add(&report->notes, "Subtotals go by a column of your own, such as rarity. In "
                                    "Rows, A and then c adds one.");
        return report;
    }
    return unless_failed(report, loot_report_subtotals(report, question->snapshot.document, model,
                                                       question->snapshot.stage,
                                                       question->words.items[0], cancel, error));
}

static void update_totals(void *view)
{
    const struct loot_state *loot = state_of(view);
    struct question question = {.answer = answer_totals};
    int chosen = loot->subtotal_column ? strings_find(&loot->columns, loot->subtotal_column) : 0;
    if (loot->columns.count)
        strings_add(&question.words, loot->columns.items[MAX(chosen, 0)]);
    ask(view, question);
}

static void take_column(void *state, size_t index)
{
    struct loot_state *loot = state;
    replace_string(&loot->subtotal_column, loot->choices.items[index]);
}

static void choose_column(void *view)
{
    loot_choose_column(state_of(view), "Subtotal by", take_column);
}

static struct report *answer_collect(const struct question *question,
                                     const struct loot_model *model, const struct cancel *cancel,
                                     struct error *error)
{
    struct report *report = loot_report_new(model, "");
    struct strbuf set = {0};
    ARRAY_EACH (name, question->words) {
        strbuf_separate(&set, ", ");
        strbuf_add(&set, *name);
    }
    strings_addf(&report->notes, "The set is %s.",
                 set.length ? set.data : "every row that can drop");
    strbuf_free(&set);
    return unless_failed(report, loot_report_collecting(report, model, question->snapshot.stage,
                                                        &question->words, cancel, error));
}

static void update_collect(void *view)
{
    struct question question = {.answer = answer_collect};
    ARRAY_EACH (name, state_of(view)->set)
        strings_add(&question.words, *name);
    ask(view, question);
}

static void take_item(void *state, size_t index)
{
    struct loot_state *loot = state;
    loot_toggle_wanted(loot, loot->choices.items[index]);
}

static void choose_item(void *view)
{
    struct loot_state *loot = state_of(view);
    const struct loot_sheet *sheet = loot_sheet(loot);
    if (!sheet || !sheet->model->items.count)
        return;
    struct menu *menu = menu_open(loot->pane->dialogs, "The set to collect", take_item, loot);
    strings_free(&loot->choices);
    ARRAY_EACH (name, sheet->model->items) {
        strings_add(&loot->choices, *name);
        menu_add(menu, *name, strings_find(&loot->set, *name) >= 0 ? "take it out" : NULL);
    }
}

static void want_everything(void *view)
{
    strings_free(&state_of(view)->set);
}

static struct report *answer_run(const struct question *question, const struct loot_model *model,
                                 const struct cancel *cancel, struct error *error)
{
    struct range stages;
    struct loot_odds odds = {0};
    if (!loot_parse_run(model, question->words.items[0], &stages, error) ||
        !loot_run_odds(model, stages, question->per_stage, cancel, &odds, error))
        return NULL;
    struct report *report =
        loot_run_report(model, stages, question->per_stage, &odds, LOOT_FORM_READABLE);
    report->tables.items[0]->title = xstrdup(report->title);
    loot_odds_free(&odds);
    return report;
}

static void update_run(void *view)
{
    const struct loot_state *loot = state_of(view);
    struct question question = {.answer = answer_run, .per_stage = loot->per_stage};
    strings_add(&question.words, loot->run_stages ? loot->run_stages : "-");
    ask(view, question);
}

static bool get_run(void *state, const char *key, struct strbuf *out)
{
    const struct loot_state *loot = state;
    if (strcmp(key, "stages") == 0)
        strbuf_add(out, loot->run_stages ? loot->run_stages : "all");
    else
        strbuf_addf(out, "%" PRId64, loot->per_stage);
    return true;
}

static bool set_run(void *state, const char *key, const char *text, struct error *error)
{
    struct loot_state *loot = state;
    struct range range;
    if (strcmp(key, "stages") != 0) {
        bool ok = parse_integer(text, 1, LOOT_LAST_STAGE, &range.first, error);
        loot->per_stage = ok ? range.first : loot->per_stage;
        return ok;
    }
    bool all = !*text || strcmp(text, "all") == 0;
    if (!all && !parse_range(text, LOOT_EVERY_STAGE, &range, error))
        return false;
    replace_string(&loot->run_stages, all ? NULL : text);
    return true;
}

static void edit_run(void *view)
{
    static const struct form_field fields[] = {
        {"stages", "Stages", "such as 1-10; all for those that the rows name", NULL},
        {"per-stage", "Openings on each", "how many times the table is opened on a stage", NULL},
        {0},
    };
    form_open(state_of(view)->pane->dialogs, &(struct form_spec){"Run", fields, get_run, set_run},
              state_of(view));
}

static const struct action totals_actions[] = {
    {"subtotal-by", {K_ENTER}, "column", "choose the column to add up by", choose_column},
    {0},
};

static const struct action collect_actions[] = {
    {"choose-set",
     {K_ENTER, 'a'},
     "choose items",
     "put an item in the set, or take it out",
     choose_item},
    {"clear-set", {'d'}, "everything", "collect every row that can drop", want_everything},
    {0},
};

static const struct action run_actions[] = {
    {"edit-run", {K_ENTER}, "edit run", "set the stages, and the openings on each", edit_run},
    {0},
};

#define ANSWER_VIEW(title, description, own_actions, own_update)                            \
    {                                                                                       \
        .name = (title), .help = (description), .actions = (own_actions), .create = create, \
        .destroy = destroy, .update = (own_update), .draw = draw, .move = move              \
    }

const struct view loot_totals_view =
    ANSWER_VIEW("Totals", "the rows added up by a column", totals_actions, update_totals);
const struct view loot_collect_view =
    ANSWER_VIEW("Collect", "how long it takes to collect a set", collect_actions, update_collect);
const struct view loot_run_view =
    ANSWER_VIEW("Run", "the odds over a run through many stages", run_actions, update_run);
