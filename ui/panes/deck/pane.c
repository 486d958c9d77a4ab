/* The Deck pane: what holds in all of its views. */
#include "core/base/text.h"
#include "core/deck/model/luck.h"
#include "core/deck/report/reports.h"
#include "core/deck/rows/merge.h"
#include "ui/panes/deck/actions.h"
#include "ui/panes/deck/answers.h"
#include "ui/panes/deck/baseline.h"
#include "ui/panes/deck/footnotes.h"
#include "ui/panes/deck/studies.h"
#include "ui/panes/deck/views.h"
#include "ui/widgets/menu.h"

static void *create(struct pane *pane)
{
    struct deck_ui *ui = xcalloc(1, sizeof *ui);
    ui->pane = pane;
    ui->on_cards = true;
    ui->options = study_options_usual();
    return ui;
}

static void forget_results(struct deck_ui *ui)
{
    job_clear(&ui->answers);
    job_clear(&ui->estimates);
    for (int kind = 0; kind < STUDY_KINDS; kind++)
        job_clear(&ui->studies[kind]);
}

static void destroy(void *state)
{
    struct deck_ui *ui = state;
    forget_results(ui);
    saved_deck_free(&ui->saved);
    baseline_free(ui);
    problems_free(&ui->problems);
    study_options_free(&ui->options);
    swap_choice_free(&ui->swap);
    document_release(ui->pasted);
    section_release(ui->before_game);
    section_release(ui->after_game);
    free(ui->tag);
    free(ui);
}

/* What was chosen among one deck's cards means nothing in another. */
static void turn_to_deck(struct deck_ui *ui)
{
    forget_results(ui);
    replace_string(&ui->options.count, NULL);
    replace_string(&ui->options.varied, NULL);
    replace_string(&ui->options.instead, NULL);
    ui->question = ui->questions.row = ui->cards.row = ui->swaps.row = 0;
    ui->on_cards = true;
}

static void update(void *state)
{
    if (baseline_update(state))
        turn_to_deck(state);
    answers_update(state);
}

static void caption(void *state, struct strbuf *title, struct strbuf *foot)
{
    const struct deck *deck = deck_ui_deck(state);
    int size = deck_size(deck);
    (void)foot;
    if (deck->setup.game != deck_games)
        strbuf_addf(title, " · %s", deck->setup.game->title);
    strbuf_addf(title, " · %d card%s", size, text_plural(size));
}

static void replace_list(struct deck_ui *ui, const struct section *list)
{
    struct section *draft = deck_ui_draft(ui);
    baseline_take_tags(ui);
    deck_edit_replace_list(draft, list);
    pane_edit(ui->pane, draft, "replace the list");
    pane_show_view(ui->pane, &deck_cards_view);
}

static void place_list(void *state, size_t choice)
{
    struct deck_ui *ui = state;
    if (choice == 0)
        replace_list(ui, document_section(ui->pasted, KIND_DECK, NULL));
    else
        pane_adopt(ui->pane, ui->pasted);
}

static bool is_one_list(const struct document *document)
{
    size_t others = 0;
    ARRAY_EACH (section, document->sections)
        others += !section_is(*section, KIND_WORKSPACE);
    const struct section *deck = document_section(document, KIND_DECK, NULL);
    return others == 1 && deck && !section_row(deck, "question") && !section_row(deck, "effect");
}

static bool receive(void *state, const struct document *imported, bool pasted)
{
    struct deck_ui *ui = state;
    const struct section *section = pane_section(ui->pane);
    const struct section *list = document_section(imported, KIND_DECK, NULL);
    pane_show_view(ui->pane, &deck_cards_view);
    if (!section || !is_one_list(imported))
        return false;
    if (!deck_ui_card(ui)) {
        replace_list(ui, list);
        return true;
    }
    bool same_name = text_same_name(section_name(list), section_name(section));
    if (!(pasted || same_name) || !deck_is_version_of(list, section))
        return false;
    document_release(ui->pasted);
    ui->pasted = document_retain(imported);
    struct menu *menu = menu_open(ui->pane->dialogs, "This looks familiar", place_list, ui);
    menu_explain(menu, "Most of these cards are in %s already.", section_name(section));
    menu_add_keyed(menu, 'r', "Replace its list", "its tags, questions and effects stay");
    menu_add_keyed(menu, 'a', "Add a new deck", NULL);
    return true;
}

static struct row *subject(void *state)
{
    struct deck_ui *ui = state;
    struct row *row = row_new(KIND_DECK, section_name(pane_section(ui->pane)));
    if (deck_ui_question(ui))
        return row_with(row, "question", deck_ui_question(ui)->name);
    struct strbuf ask = {0};
    row = row_with(row, "ask", study_question(ui, &ask).ask);
    strbuf_free(&ask);
    return row;
}

static struct row *remember(void *state, struct row *row)
{
    const struct deck_ui *ui = state;
    const struct study_options *options = &ui->options;
    row = row_with_number(row_with_number(row, "card", ui->cards.row), "question", ui->question);
    row = row_with_number(row_with_number(row, "turns", options->turns), "draws", options->draws);
    row = row_with_number(row_with_number(row, "games", options->games), "successes",
                          options->successes);
    row = row_with(row_with(row, "count", options->count), "varied", options->varied);
    row = row_with(row_with(row, "instead", options->instead), "target", options->target);
    row = row_with(row, "on-questions", ui->on_cards ? NULL : "");
    return row_with(row, "no-effects", options->no_effects ? "" : NULL);
}

static void recall(void *state, const struct row *row)
{
    struct deck_ui *ui = state;
    struct study_options *options = &ui->options, usual = study_options_usual();
    turn_to_deck(ui);
    baseline_free(ui);
    ui->cards.row = (size_t)row_number(row, "card", 0, DECK_MOST_CARDS, 0);
    ui->question = ui->questions.row =
        (size_t)row_number(row, "question", 0, DECK_MOST_QUESTIONS, 0);
    ui->on_cards = !row_field(row, "on-questions");
    options->turns = (int)row_number(row, "turns", 1, DECK_MOST_TURNS, usual.turns);
    options->draws = (int)row_number(row, "draws", 1, DECK_MOST_CARDS, usual.draws);
    options->games = (int)row_number(row, "games", 1, DECK_MOST_GAMES, usual.games);
    options->successes =
        (int)row_number(row, "successes", 0, options->games, MIN(usual.successes, options->games));
    options->no_effects = row_field(row, "no-effects");
    replace_string(&options->count, row_field(row, "count"));
    replace_string(&options->varied, row_field(row, "varied"));
    replace_string(&options->instead, row_field(row, "instead"));
    replace_string(&options->target, row_field(row, "target"));
}

/* With no saved question the views are about a card, so then it is the card that changes. */
static void step_question(struct deck_ui *ui, bool forward)
{
    const struct saved_deck *saved = deck_ui_saved(ui);
    size_t count = saved->questions.count ? saved->questions.count : saved->deck.cards.count;
    size_t *place = saved->questions.count ? &ui->question : &ui->cards.row;
    if (count)
        *place = (MIN(*place, count - 1) + (forward ? 1 : count - 1)) % count;
    ui->questions.row = ui->question;
}

static void next_question(void *state)
{
    step_question(state, true);
}

static void previous_question(void *state)
{
    step_question(state, false);
}

static void toggle_effects(void *state)
{
    struct deck_ui *ui = state;
    ui->options.no_effects = !ui->options.no_effects;
    pane_say(ui->pane, SEVERITY_NOTE, "%s",
             ui->options.no_effects ? "Effects are left out here, so the answers are exact"
                                    : "Effects are played, in questions that have turns or draws");
}

static const struct action actions[] = {
    {"previous-question", {'['}, NULL, "turn to the previous question", previous_question},
    {"next-question", {']'}, NULL, "turn to the next question", next_question},
    {"ask", {'A'}, "ask", "ask a new question", question_ask},
    {"set-up", {'o'}, "set-up", "choose the game, the hand and the keep rule", setup_open},
    {"question", {'w'}, NULL, "change what the question asks, and when", question_edit},
    {"add-card", {0}, NULL, "add a card", card_add},
    {"check",
     {'c'},
     NULL,
     "go through the Basics or the lands, and confirm them",
     tags_check_guesses},
    {"effects", {'E'}, NULL, "leave effects out, for exact answers, or play them", toggle_effects},
    {"assumptions", {'I'}, NULL, "list the assumptions and problems in full", footnotes_open},
    {0},
};

static const struct view *const views[] = {&deck_cards_view,   &deck_turns_view,  &deck_swaps_view,
                                           &deck_copies_view,  &deck_count_view,  &deck_luck_view,
                                           &deck_midgame_view, &deck_report_view, NULL};

const struct pane_type deck_pane = {
    .name = "Deck",
    .kind = KIND_DECK,
    .empty = "Paste a decklist for the exact odds of its starts and draws, mulligans included.",
    .views = views,
    .actions = actions,
    .create = create,
    .destroy = destroy,
    .update = update,
    .caption = caption,
    .receive = receive,
    .subject = subject,
    .remember = remember,
    .recall = recall,
};
