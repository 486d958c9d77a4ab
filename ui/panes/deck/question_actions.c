#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/query.h"
#include "core/deck/rows/edit.h"
#include "ui/panes/deck/actions.h"
#include "ui/widgets/form.h"

#define EXPRESSION_HINT "such as: Comfey or \"Nest Ball\" · land >= 2 · each(a, b) · prized(X)"

static const char *const moments[] = {
    [AT_OPENING_HAND] = "opening hand", [AT_DRAW] = "after draws", [AT_TURN] = "by turn"};

/* The Simulation pane and --question know a question by its name, so no two share one. */
static char *unused_name(struct deck_ui *ui, const char *wanted, const struct saved_question *own)
{
    char *name = xstrdup(wanted);
    for (int number = 2;; number++) {
        const struct saved_question *other = saved_deck_question(deck_ui_saved(ui), name, NULL);
        if (!other || other == own)
            return name;
        free(name);
        name = xformat("%s (%d)", wanted, number);
    }
}

static bool accept_question(void *state, const char *text, struct error *error)
{
    struct deck_ui *ui = state;
    size_t count = deck_ui_saved(ui)->questions.count;
    if (!deck_query_check(deck_ui_deck(ui), text, error))
        return false;
    if (count == DECK_MOST_QUESTIONS)
        return FAIL(error, "a deck may have at most %d questions", DECK_MOST_QUESTIONS);
    char *name = unused_name(ui, text, NULL);
    struct section *draft = deck_ui_draft(ui);
    section_insert(draft, deck_place_for(draft, "question"),
                   row_with(row_new("question", name), "ask", text));
    pane_edit(ui->pane, draft, "ask %s", text);
    pane_say(ui->pane, SEVERITY_NOTE,
             "+ and - change its turn; Enter names it, or sets a condition");
    ui->question = ui->questions.row = count;
    ui->on_cards = false;
    free(name);
    return true;
}

void question_ask(void *state)
{
    struct deck_ui *ui = state;
    if (deck_ui_need_card(ui))
        prompt_open(ui->pane->dialogs,
                    &(struct prompt_spec){.label = "Ask",
                                          .hint = EXPRESSION_HINT,
                                          .accept = accept_question,
                                          .complete = deck_ui_complete_expression},
                    ui);
}

void question_delete(void *state)
{
    struct deck_ui *ui = state;
    const struct saved_question *asked = deck_ui_question(ui);
    if (!asked)
        return;
    struct section *draft = deck_ui_draft(ui);
    section_remove(draft, asked->row);
    pane_say(ui->pane, SEVERITY_NOTE, "Deleted %s; u brings it back", asked->name);
    pane_edit(ui->pane, draft, "delete %s", asked->name);
}

/* A draft in which the chosen question is this one. */
static struct section *draft_with(struct deck_ui *ui, const char *name,
                                  const struct deck_question *question)
{
    const struct saved_question *asked = deck_ui_question(ui);
    struct section *draft = deck_ui_draft(ui);
    char *unused = unused_name(ui, name, asked);
    struct row *row = row_with_value(row_retain(draft->rows.items[asked->row]), unused);
    section_replace(draft, asked->row, deck_row_with_question(row, question));
    free(unused);
    return draft;
}

/* Turns count down to the opening hand, and up from it. */
void question_nudge(struct deck_ui *ui, int step)
{
    const struct saved_question *asked = deck_ui_question(ui);
    if (!asked)
        return;
    struct deck_question question = asked->question;
    struct deck_timing *timing = &question.timing;
    timing->number = CLAMP(timing->number + step, 0, DECK_MOST_CARDS);
    if (timing->moment != AT_DRAW)
        timing->moment = timing->number ? AT_TURN : AT_OPENING_HAND;
    pane_nudge(ui->pane, draft_with(ui, asked->name, &question), "change the time of %s",
               asked->name);
}

static bool get_field(void *state, const char *key, struct strbuf *out)
{
    const struct saved_question *asked = deck_ui_question(state);
    if (!asked)
        return false;
    const struct deck_timing *timing = &asked->question.timing;
    if (text_equal(key, "name"))
        strbuf_add(out, asked->name);
    else if (text_equal(key, "ask"))
        strbuf_add(out, asked->question.ask);
    else if (text_equal(key, "given"))
        strbuf_add(out, asked->question.given ? asked->question.given : "");
    else if (text_equal(key, "time"))
        strbuf_add(out, moments[timing->moment]);
    else if (text_equal(key, "order"))
        strbuf_add(out, timing->second ? "second" : "first");
    else
        strbuf_addf(out, "%d", text_equal(key, "extra") ? timing->extra : timing->number);
    if (text_equal(key, "turn") || text_equal(key, "order"))
        return timing->moment == AT_TURN;
    return !text_equal(key, "draws") || timing->moment == AT_DRAW;
}

static bool change_timing(struct deck_timing *timing, const char *key, const char *text,
                          struct error *error)
{
    int moment;
    if (text_equal(key, "order")) {
        timing->second = text_equal(text, "second");
        return true;
    }
    if (text_equal(key, "extra"))
        return parse_int(*text ? text : "0", 0, DECK_MOST_CARDS, &timing->extra, error);
    if (!text_equal(key, "time"))
        return parse_int(text, timing->moment == AT_TURN, DECK_MOST_CARDS, &timing->number, error);
    if (!parse_choice(text, moments, COUNT_OF(moments), &moment, error))
        return false;
    timing->moment = (enum deck_moment)moment;
    timing->number = MAX(timing->number, 1);
    return true;
}

static bool set_field(void *state, const char *key, const char *text, struct error *error)
{
    struct deck_ui *ui = state;
    const struct saved_question *asked = deck_ui_question(ui);
    if (!asked)
        return FAIL(error, "the question is gone");
    struct deck_question question = asked->question;
    const char *name = asked->name;
    bool ok = true;
    if (text_equal(key, "name")) {
        name = *text ? text : question.ask;
    } else if (text_equal(key, "ask")) {
        name = text_equal(name, question.ask) ? text : name;
        ok = deck_query_check(deck_ui_deck(ui), question.ask = text, error);
    } else if (text_equal(key, "given")) {
        question.given = *text ? text : NULL;
        ok = !*text || deck_query_check(deck_ui_deck(ui), text, error);
    } else {
        ok = change_timing(&question.timing, key, text, error);
    }
    if (ok)
        pane_edit(ui->pane, draft_with(ui, name, &question), "change %s", asked->name);
    return ok;
}

static void complete_field(void *state, const char *key, const char *text,
                           struct completions *completions)
{
    if (text_equal(key, "ask") || text_equal(key, "given"))
        deck_ui_complete_expression(state, text, completions);
}

void question_edit(void *state)
{
    static const struct form_field fields[] = {
        {"ask", "Ask", EXPRESSION_HINT, NULL},
        {"name", "Name", "What the list and the simulation call it.", NULL},
        {"time", "When", "Effects are played only when there are turns or draws.",
         "opening hand|by turn|after draws"},
        {"turn", "Turn", "The cards are counted after this turn's draw.", NULL},
        {"order", "Going", "In some games the first player skips a draw.", "first|second"},
        {"draws", "Draws", "Cards drawn after the opening hand.", NULL},
        {"extra", "Extra cards", "Drawn for the opponent's mulligans.", NULL},
        {"given", "Given", "Count only the games in which this holds, such as: land >= 3", NULL},
        {0},
    };
    struct deck_ui *ui = state;
    if (deck_ui_question(ui))
        form_complete_with(form_open(ui->pane->dialogs,
                                     &(struct form_spec){"Question", fields, get_field, set_field},
                                     ui),
                           complete_field);
    else
        question_ask(ui);
}
