#include "ui/panes/deck/studies.h"

#include "core/base/parse.h"
#include "core/deck/model/names.h"
#include "core/deck/model/token.h"
#include "core/deck/report/reports.h"
#include "core/deck/rows/effect_rows.h"

struct study_task {
    struct study_result result;
    enum study_kind kind;
    struct section *section;
    char *ask, *given;
    struct deck_timing timing;
    struct study_options options; /* with `count` and `varied` settled */
};

struct study_options study_options_usual(void)
{
    return (struct study_options){
        .turns = DECK_USUAL_TURNS, .games = 10, .successes = 2, .draws = 1};
}

void study_options_free(struct study_options *options)
{
    replace_string(&options->count, NULL);
    replace_string(&options->varied, NULL);
    replace_string(&options->instead, NULL);
    replace_string(&options->target, NULL);
}

struct deck_question study_question(struct deck_ui *ui, struct strbuf *ask)
{
    if (deck_ui_question(ui))
        return deck_ui_question(ui)->question;
    if (deck_ui_card(ui))
        token_quote_name(deck_ui_card(ui)->name, ask);
    return (struct deck_question){.ask = ask->data};
}

static void add_first_name(struct deck_ui *ui, struct strbuf *out)
{
    const struct deck *deck = deck_ui_deck(ui);
    struct strbuf ask = {0};
    struct strings names = {0};
    deck_names_in(study_question(ui, &ask).ask, &names);
    if (names.count) {
        int card = deck_find(deck, names.items[0]);
        strbuf_add(out, card < 0 ? names.items[0] : deck->cards.items[card].name);
    }
    strings_free(&names);
    strbuf_free(&ask);
}

void study_varied(struct deck_ui *ui, struct strbuf *out)
{
    if (ui->options.varied)
        strbuf_add(out, ui->options.varied);
    else
        add_first_name(ui, out);
}

void study_counted(struct deck_ui *ui, struct strbuf *out)
{
    struct strbuf name = {0};
    add_first_name(ui, &name);
    if (ui->options.count)
        strbuf_add(out, ui->options.count);
    else
        token_quote_name(strbuf_text(&name), out);
    strbuf_free(&name);
}

static struct report *what_if(const struct deck_study *study, const struct study_options *options,
                              struct error *error)
{
    mpq_t target;
    mpq_init(target);
    bool aimed = options->target && parse_probability(options->target, target, NULL);
    struct what_if_request request = {options->varied, options->instead, 0, aimed ? target : NULL};
    struct report *report = deck_report_what_if(study, &request, error);
    mpq_clear(target);
    return report;
}

/* The cards are worth showing even when the question makes no sense in mid-game. */
static struct report *midgame(struct deck_study *study, int draws, struct error *error)
{
    struct report *report = deck_report_midgame(study, draws, error);
    study->question = (struct deck_question){0};
    return report ? report : deck_report_midgame(study, draws, error);
}

static struct report *build(struct study_task *task, struct deck_study *study)
{
    const struct study_options *options = &task->options;
    struct error *error = &task->result.error;
    switch (task->kind) {
    case STUDY_TURNS:
        return deck_report_turns(study, options->turns, error);
    case STUDY_COUNT:
        return deck_report_spread(study, options->count, error);
    case STUDY_COPIES:
        return what_if(study, options, error);
    case STUDY_SWAPS:
        return deck_report_swaps(study, error);
    case STUDY_LUCK:
        return deck_report_luck(study, options->games, options->successes, error);
    case STUDY_MIDGAME:
        return midgame(study, options->draws, error);
    default:
        return deck_report_standard(study, false, error);
    }
}

/* The pane keeps them in sight, where notes would scroll away. */
static void take_assumptions(struct study_result *result)
{
    struct strings *notes = &result->report->notes;
    int heading = strings_find(notes, DECK_ASSUMPTIONS_HEADING);
    while (heading >= 0 && notes->count > (size_t)heading)
        free(notes->items[--notes->count]);
    json_t *phrases = json_object_get(result->report->json, "assumptions");
    for (size_t i = 0; i < json_array_size(phrases); i++)
        strings_add(&result->assumptions, json_string_value(json_array_get(phrases, i)));
}

static void work(void *context, const struct cancel *cancel)
{
    struct study_task *task = context;
    struct saved_deck saved;
    struct effects effects = {0};
    deck_read_leniently(task->section, &saved, NULL);
    if (!task->options.no_effects)
        effect_rows_read(task->section, &saved.deck, &effects, NULL);
    struct deck_study study = {&saved, &effects, {task->ask, task->given, task->timing}, cancel};
    if (saved.deck.cards.count == 0)
        error_set(&task->result.error, 0, "the deck has no cards");
    else if ((task->result.report = build(task, &study)))
        take_assumptions(&task->result);
    effects_free(&effects);
    saved_deck_free(&saved);
}

static void release(void *context)
{
    struct study_task *task = context;
    report_free(task->result.report);
    strings_free(&task->result.assumptions);
    section_release(task->section);
    study_options_free(&task->options);
    free(task->ask);
    free(task->given);
    free(task);
}

/* The standard report is about no question, so nothing but an edit restarts it. */
static struct study_task *task_new(struct deck_ui *ui, enum study_kind kind)
{
    struct study_task *task = xcalloc(1, sizeof *task);
    task->kind = kind;
    task->section = section_retain(pane_section(ui->pane));
    if (kind == STUDY_STANDARD)
        return task;
    struct strbuf ask = {0}, count = {0}, varied = {0};
    struct deck_question question = study_question(ui, &ask);
    replace_string(&task->ask, question.ask);
    replace_string(&task->given, question.given);
    task->timing = question.timing;
    study_counted(ui, &count);
    study_varied(ui, &varied);
    task->options = ui->options;
    task->options.count = strbuf_take(&count);
    task->options.varied = strbuf_take(&varied);
    task->options.instead = ui->options.instead ? xstrdup(ui->options.instead) : NULL;
    task->options.target = ui->options.target ? xstrdup(ui->options.target) : NULL;
    strbuf_free(&ask);
    return task;
}

static const char *or_blank(const char *text)
{
    return text ? text : "";
}

void study_update(struct deck_ui *ui, enum study_kind kind)
{
    static const struct job_type type = {.work = work, .release = release};
    for (enum study_kind other = 0; other < STUDY_KINDS; other++)
        if (other != kind && job_busy(&ui->studies[other]))
            job_stop(&ui->studies[other]);
    struct study_task *task = task_new(ui, kind);
    const struct study_options *options = &task->options;
    if (job_inputs_changed(&ui->studies[kind], "%u %zu %s\n%s\n%s\n%s\n%s\n%d %d %d %d %d",
                           pane_revision(ui->pane, KIND_DECK), task->ask ? ui->question : 0,
                           or_blank(task->ask), or_blank(options->count), or_blank(options->varied),
                           or_blank(options->instead), or_blank(options->target), options->turns,
                           options->games, options->successes, options->draws, options->no_effects))
        pane_start_job(ui->pane, &ui->studies[kind], &type, task);
    else
        release(task);
}

const struct study_result *study_result(const struct deck_ui *ui, enum study_kind kind)
{
    const struct study_task *task = ui->studies[kind].done;
    return task ? &task->result : NULL;
}

const struct report *study_report(const struct deck_ui *ui, enum study_kind kind)
{
    const struct study_result *result = study_result(ui, kind);
    return result ? result->report : NULL;
}
