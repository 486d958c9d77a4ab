#include "ui/panes/deck/answers.h"

#include "core/base/text.h"
#include "core/deck/rows/effect_rows.h"
#include "core/deck/solve/solve.h"

struct answers_task {
    struct section *section, *baseline;
    bool estimates; /* it takes the questions that play effects, or else all the others */
    bool no_effects;
    ARRAY(struct answer) answers; /* one with no name is left to the other job */
};

static bool plays_effects(const struct deck_solver *solver, const struct deck_question *question)
{
    struct deck_plan plan;
    bool plays = deck_plan_make(solver->deck, question, &plan, NULL) &&
                 effects_apply(solver->effects, solver->deck, &plan);
    deck_plan_free(&plan);
    return plays;
}

static bool solve(const struct deck_solver *solver, const struct saved_question *asked,
                  struct number *chance, struct error *error)
{
    return asked ? deck_solve(solver, &asked->question, chance, error)
                 : deck_solve_mulligan(solver, chance, error);
}

/* `before` is NULL if no count has changed. */
static struct answer answer_to(const struct deck_solver *solver, const struct deck *before,
                               const struct saved_question *asked)
{
    struct answer answer = {.name = xstrdup(asked ? asked->name : "")};
    struct deck_solver earlier = {before, solver->effects, solver->cancel, solver->answers};
    struct number was;
    answer.solved = solve(solver, asked, &answer.chance, &answer.error);
    answer.changed = answer.solved && before && solve(&earlier, asked, &was, NULL);
    if (answer.changed) {
        answer.change = deck_difference(&answer.chance, &was);
        number_free(&was);
    }
    return answer;
}

static bool counts_differ(const struct deck *deck, const struct deck *before)
{
    for (size_t i = 0; i < deck->cards.count; i++)
        if (deck->cards.items[i].copies != before->cards.items[i].copies)
            return true;
    return deck_size(deck) != deck_size(before) || deck->blanks != before->blanks;
}

static void work(void *context, const struct cancel *cancel)
{
    struct answers_task *task = context;
    struct saved_deck saved, baseline;
    struct effects effects = {0};
    deck_read_leniently(task->section, &saved, NULL);
    deck_read_leniently(task->baseline, &baseline, NULL);
    if (!task->no_effects)
        effect_rows_read(task->section, &saved.deck, &effects, NULL);
    struct deck before = deck_recounted(&saved.deck, &baseline.deck);
    bool differ = counts_differ(&saved.deck, &before);
    struct deck_solver solver = {&saved.deck, &effects, cancel, (int)saved.questions.count};
    for (size_t i = 0; i <= saved.questions.count && !cancelled(cancel); i++) {
        const struct saved_question *asked =
            i < saved.questions.count ? &saved.questions.items[i] : NULL;
        struct answer answer = {0};
        if ((asked && plays_effects(&solver, &asked->question)) == task->estimates)
            answer = answer_to(&solver, differ ? &before : NULL, asked);
        ARRAY_PUSH(task->answers, answer);
    }
    deck_free(&before);
    effects_free(&effects);
    saved_deck_free(&saved);
    saved_deck_free(&baseline);
}

static void release(void *context)
{
    struct answers_task *task = context;
    ARRAY_EACH (answer, task->answers) {
        free(answer->name);
        number_free(&answer->chance);
        number_free(&answer->change);
    }
    ARRAY_FREE(task->answers);
    section_release(task->section);
    section_release(task->baseline);
    free(task);
}

static void start(struct deck_ui *ui, struct job_slot *slot, bool estimates)
{
    static const struct job_type quick = {.work = work, .release = release};
    static const struct job_type slow = {.work = work, .release = release, .background = true};
    if (!job_inputs_changed(slot, "%u %d", pane_revision(ui->pane, KIND_DECK),
                            ui->options.no_effects))
        return;
    struct answers_task *task = xcalloc(1, sizeof *task);
    task->section = section_retain(pane_section(ui->pane));
    task->baseline = section_retain(ui->baseline.section);
    task->estimates = estimates;
    task->no_effects = ui->options.no_effects;
    pane_start_job(ui->pane, slot, estimates ? &slow : &quick, task);
}

void answers_update(struct deck_ui *ui)
{
    start(ui, &ui->answers, false);
    start(ui, &ui->estimates, true);
}

static const struct answer *answer_in(const struct answers_task *task,
                                      const struct saved_deck *saved, size_t index)
{
    const char *name = index < saved->questions.count ? saved->questions.items[index].name : "";
    if (!task || index >= task->answers.count ||
        !text_equal(section_name(task->section), section_name(saved->section)) ||
        !text_equal(task->answers.items[index].name, name))
        return NULL;
    return &task->answers.items[index];
}

const struct answer *answers_get(struct deck_ui *ui, size_t index)
{
    const struct answer *exact = answer_in(ui->answers.done, deck_ui_saved(ui), index);
    return exact ? exact : answer_in(ui->estimates.done, deck_ui_saved(ui), index);
}
