/* The Cards view: the questions with their answers, and the list. */
#include "core/base/text.h"
#include "core/report/deck/assumptions.h"
#include "core/report/deck/reports.h"
#include "core/workspace/deck/effect_rows.h"
#include "ui/panes/deck/answers.h"
#include "ui/panes/deck/footnotes.h"
#include "ui/panes/deck/studies.h"
#include "ui/panes/deck/views.h"

enum { SIDE_BY_SIDE = 116, ROOMY = 12, WIDE = 70, SHORT_FRACTION = 15, LONG_FRACTION = 24 };

bool overview_shows_mulligan(struct deck_ui *ui)
{
    const struct deck_setup *setup = &deck_ui_deck(ui)->setup;
    return deck_game_has_keep_rule(setup->game) ? setup->keep != NULL
                                                : setup->game->mulligan != MULLIGAN_NONE;
}

/* The saved questions, then the mulligan, then an invitation while there are no questions. */
static size_t question_rows(struct deck_ui *ui)
{
    size_t count = deck_ui_saved(ui)->questions.count;
    return count + overview_shows_mulligan(ui) + (count == 0);
}

enum { ASKED_NAME, ASKED_WHEN, ASKED_CHANCE, ASKED_CHANGE, ASKED_EXACTLY };

static void fill_change(const struct number *change, bool good, struct cell_look *cell)
{
    if (change->value == 0)
        return;
    cell_format(&(struct cell){.kind = CELL_CHANGE, .number = *change}, CHANCE_PERCENT,
                &cell->text);
    cell->style = (change->value > 0) == good ? STYLE_GOOD : STYLE_BAD;
}

/* Its margin goes where an exact answer has its fraction, which keeps the chances in line. */
static void fill_estimate(const struct number *chance, size_t column, struct cell_look *cell)
{
    struct strbuf text = {0};
    number_format_chance(chance, CHANCE_PERCENT, &text);
    size_t length = strcspn(text.data, " ");
    if (column == ASKED_CHANCE)
        strbuf_add_bytes(&cell->text, text.data, length);
    else
        strbuf_addf(&cell->text, "%s simulated", text_trim(text.data + length));
    strbuf_free(&text);
}

static void fill_answer(struct deck_ui *ui, size_t row, size_t column, struct cell_look *cell)
{
    const struct answer *answer = answers_get(ui, row);
    enum chance_style style = pane_chance_style(ui->pane);
    cell->style = column == ASKED_CHANCE ? STYLE_BOLD : STYLE_DIM;
    if (!answer || !answer->solved) {
        cell->style = answer ? STYLE_BAD : STYLE_DIM;
        strbuf_add(&cell->text, column != ASKED_CHANCE ? "" : answer ? "error" : "…");
    } else if (column == ASKED_CHANGE) {
        if (answer->changed)
            fill_change(&answer->change, row < deck_ui_saved(ui)->questions.count, cell);
    } else if (answer->chance.method == METHOD_SIMULATED) {
        if (column == ASKED_EXACTLY && job_busy(&ui->estimates))
            strbuf_add(&cell->text, "updating…");
        else
            fill_estimate(&answer->chance, column, cell);
        cell->style = job_busy(&ui->estimates) ? STYLE_DIM : cell->style;
    } else if (column == ASKED_CHANCE) {
        number_format_chance(&answer->chance, style, &cell->text);
    } else if (style == CHANCE_FRACTION ||
               !number_format_fraction(&answer->chance, ui->fraction_digits, &cell->text)) {
        strbuf_add(&cell->text, "exact");
    }
}

static void add_when(const struct deck_timing *timing, struct strbuf *out)
{
    if (timing->moment == AT_TURN)
        strbuf_addf(out, "T%d%s", timing->number, timing->second ? " 2nd" : "");
    if (timing->moment == AT_DRAW || timing->extra)
        strbuf_addf(out, "+%d", timing->extra + (timing->moment == AT_DRAW ? timing->number : 0));
}

static void fill_question(void *context, size_t row, size_t column, struct cell_look *cell)
{
    struct deck_ui *ui = context;
    const struct saved_deck *saved = deck_ui_saved(ui);
    bool asked = row < saved->questions.count;
    if (!asked && !(row == saved->questions.count && overview_shows_mulligan(ui))) {
        cell->style = STYLE_ACCENT;
        strbuf_add(&cell->text, column == ASKED_NAME ? "Press A to ask your own" : "");
    } else if (column == ASKED_NAME) {
        strbuf_add(&cell->text, asked ? saved->questions.items[row].name : "Mulligan");
    } else if (column != ASKED_WHEN) {
        fill_answer(ui, row, column, cell);
    } else if (asked) {
        cell->style = STYLE_DIM;
        add_when(&saved->questions.items[row].question.timing, &cell->text);
    }
}

static bool any_change(struct deck_ui *ui)
{
    for (size_t i = 0; i <= deck_ui_saved(ui)->questions.count; i++)
        if (answers_get(ui, i) && answers_get(ui, i)->changed)
            return true;
    return false;
}

static struct cells question_cells(struct deck_ui *ui, struct column columns[ASKED_EXACTLY + 1])
{
    columns[ASKED_NAME] = (struct column){.title = "Question", .least = 18};
    columns[ASKED_WHEN] = (struct column){.title = "", .spare = 1};
    columns[ASKED_CHANCE] = (struct column){.title = "Chance", .right = true};
    columns[ASKED_CHANGE] = (struct column){.title = any_change(ui) ? "Δ" : "", .right = true};
    columns[ASKED_EXACTLY] = (struct column){.title = "Exactly", .spare = 2, .least = 11};
    return (struct cells){columns, ASKED_EXACTLY + 1, question_rows(ui), fill_question, ui};
}

enum { CARD_NAME, CARD_COPIES, CARD_CHANGE, CARD_IN_HAND, CARD_TAGS, CARD_EFFECT };
enum { STANDARD_NAME, STANDARD_IN_HAND = 2 }; /* columns of the standard report's table */

static void fill_tags(struct deck_ui *ui, const struct deck_card *card, struct cell_look *cell)
{
    ARRAY_EACH (guesses, deck_ui_saved(ui)->guesses)
        if (strings_find(&guesses->unsure, card->name) >= 0) {
            strbuf_addf(&cell->text, "%s?%s", guesses->tag, card->tags.count ? " " : "");
            cell->style = STYLE_WARNING;
        }
    deck_ui_list_tags(card, &cell->text);
    const char *key_tag = deck_ui_deck(ui)->setup.game->key_tag;
    if (!cell->style)
        cell->style = key_tag && deck_card_has_tag(card, key_tag) ? STYLE_ACCENT : STYLE_DIM;
}

static void fill_in_hand(struct deck_ui *ui, size_t row, struct cell_look *cell)
{
    const struct report *report = study_report(ui, STUDY_STANDARD);
    if (report && row < table_row_count(report->data) &&
        text_equal(table_cell(report->data, row, STANDARD_NAME)->text,
                   deck_ui_deck(ui)->cards.items[row].name))
        cell_format(table_cell(report->data, row, STANDARD_IN_HAND), pane_chance_style(ui->pane),
                    &cell->text);
}

static void fill_card(void *context, size_t row, size_t column, struct cell_look *cell)
{
    struct deck_ui *ui = context;
    const struct saved_deck *saved = deck_ui_saved(ui);
    const struct deck_card *card = &saved->deck.cards.items[row];
    const struct deck *before = &ui->baseline.deck;
    cell->style = card->copies ? STYLE_PLAIN : STYLE_DIM;
    if (column == CARD_NAME) {
        strbuf_add(&cell->text, card->name);
    } else if (column == CARD_COPIES) {
        strbuf_addf(&cell->text, "%d", card->copies);
    } else if (column == CARD_CHANGE) {
        int index = name_index_get(&before->index, card->key);
        int change = card->copies - (index < 0 ? 0 : before->cards.items[index].copies);
        cell->style = STYLE_ACCENT;
        if (change && before->cards.count)
            strbuf_addf(&cell->text, "%+d", change);
    } else if (column == CARD_IN_HAND) {
        fill_in_hand(ui, row, cell);
    } else if (column == CARD_TAGS) {
        cell->style = STYLE_PLAIN;
        fill_tags(ui, card, cell);
    } else {
        int effect = effect_rows_find(saved->section, card->name);
        cell->style = STYLE_DIM;
        if (effect >= 0)
            effect_row_text(saved->section->rows.items[effect], &cell->text);
    }
}

static struct cells card_cells(struct deck_ui *ui)
{
    static const struct column columns[] = {
        {.title = "Card", .least = 20}, {.title = "Qty", .right = true},
        {.title = "", .right = true},   {.title = "In hand", .right = true, .spare = 1},
        {.title = "Tags", .least = 9},  {.title = "Effect", .spare = 2, .least = 8},
    };
    bool effects = section_row(deck_ui_saved(ui)->section, EFFECT_KEY);
    return (struct cells){columns, COUNT_OF(columns) - !effects, deck_ui_deck(ui)->cards.count,
                          fill_card, ui};
}

/* The cursor's own error if it has one, as it may be a question's alone; else the first. */
static void draw_error(struct deck_ui *ui, struct canvas *canvas)
{
    const struct answer *answer = answers_get(ui, ui->questions.row);
    for (size_t i = deck_ui_saved(ui)->questions.count + 1; i-- > 0 && (!answer || answer->solved);)
        answer = answers_get(ui, i);
    if (answer && !answer->solved)
        canvas_paragraph(canvas, STYLE_BAD, answer->error.message);
}

static void draw_questions(struct deck_ui *ui, struct canvas *canvas)
{
    struct column columns[ASKED_EXACTLY + 1];
    struct cells cells = question_cells(ui, columns);
    ui->fraction_digits = canvas->width >= WIDE ? LONG_FRACTION : SHORT_FRACTION;
    int height = (int)MIN(cells.row_count + 1, (size_t)MAX(canvas->height / 2, 3));
    grid_draw(&ui->questions, canvas_take_top(canvas, height), &cells,
              ui->pane->focused && !ui->on_cards);
    draw_error(ui, canvas);
}

/* The standard report's tables, but for those that the view shows already. */
static void draw_highlights(struct deck_ui *ui, struct canvas canvas)
{
    const struct report *report = study_report(ui, STUDY_STANDARD);
    struct report some = {0};
    if (!report)
        return;
    ARRAY_EACH (table, report->tables) {
        const char *first = (*table)->columns.items[0];
        if (!text_equal(first, "Question") && !text_equal(first, "Card"))
            ARRAY_PUSH(some.tables, *table);
    }
    canvas_take_left(&canvas, 1);
    canvas_take_top(&canvas, 1);
    struct report_view unscrolled = {0};
    while (some.tables.count && report_view_height(&some, canvas.width) > (size_t)canvas.height)
        some.tables.count--;
    report_view_draw(&unscrolled, canvas, &some, pane_chance_style(ui->pane));
    ARRAY_FREE(some.tables);
}

static void draw_empty(struct canvas canvas)
{
    canvas_take_top(&canvas, 1);
    canvas_paragraph(&canvas, STYLE_BOLD, "Paste a decklist here.");
    canvas_take_top(&canvas, 1);
    canvas_paragraph(&canvas, STYLE_PLAIN,
                     "Or press i to import one, a to add cards by hand, and o to choose the game.");
}

void overview_draw(void *state, struct canvas canvas)
{
    struct deck_ui *ui = state;
    struct cells cards = card_cells(ui);
    if (cards.row_count == 0) {
        draw_empty(canvas);
        return;
    }
    footnotes_draw(ui, &canvas, NULL);
    ui->side_by_side = canvas.width >= SIDE_BY_SIDE;
    if (ui->side_by_side) {
        struct canvas right = canvas_take_right(&canvas, canvas.width / 2);
        canvas_take_right(&canvas, 1);
        draw_questions(ui, &right);
        draw_highlights(ui, right);
    } else {
        draw_questions(ui, &canvas);
        canvas_take_top(&canvas, canvas.height >= ROOMY);
    }
    grid_draw(&ui->cards, canvas, &cards, ui->pane->focused && ui->on_cards);
}

static void follow_cursor(struct deck_ui *ui)
{
    if (ui->questions.row < deck_ui_saved(ui)->questions.count)
        ui->question = ui->questions.row;
}

/* Up and Down run on from one list into the other; Left and Right jump across. */
void overview_move(void *state, enum motion motion)
{
    struct deck_ui *ui = state;
    ui->questions.row_count = question_rows(ui);
    ui->cards.row_count = deck_ui_deck(ui)->cards.count;
    bool at_edge = ui->on_cards
                       ? motion == MOTION_UP && ui->cards.row == 0
                       : motion == MOTION_DOWN && ui->questions.row + 1 >= ui->questions.row_count;
    if (motion == MOTION_LEFT || motion == MOTION_RIGHT || (at_edge && !ui->side_by_side))
        ui->on_cards = !ui->on_cards;
    else
        grid_move(ui->on_cards ? &ui->cards : &ui->questions, motion);
    follow_cursor(ui);
}

void overview_click(void *state, int x, int y)
{
    struct deck_ui *ui = state;
    if (grid_click(&ui->cards, x, y))
        ui->on_cards = true;
    else if (grid_click(&ui->questions, x, y))
        ui->on_cards = false;
    follow_cursor(ui);
}

bool overview_find(void *state, const char *text)
{
    struct deck_ui *ui = state;
    struct column columns[ASKED_EXACTLY + 1];
    struct cells cards = card_cells(ui), questions = question_cells(ui, columns);
    bool card = grid_find(&ui->cards, &cards, CARD_NAME, text) ||
                grid_find(&ui->cards, &cards, CARD_TAGS, text);
    if (!card && !grid_find(&ui->questions, &questions, ASKED_NAME, text))
        return false;
    ui->on_cards = card;
    follow_cursor(ui);
    return true;
}

void overview_caption(void *state, struct strbuf *title, struct strbuf *foot)
{
    struct deck_ui *ui = state;
    const struct saved_question *asked = deck_ui_question(ui);
    const struct answer *answer = answers_get(ui, ui->questions.row);
    (void)title;
    if (asked && ui->questions.row < deck_ui_saved(ui)->questions.count)
        deck_question_describe(&asked->question, &deck_ui_deck(ui)->setup, foot);
    else if (answer && overview_shows_mulligan(ui))
        strbuf_add(foot, "the first hand is not kept");
    if (answer && answer->solved && answer->chance.method == METHOD_SIMULATED) {
        strbuf_separate(foot, " · ");
        deck_exactly(&answer->chance, foot);
    }
}
