/* Marking cards as seen, and the odds of the next draws. */
#include "core/base/text.h"
#include "core/deck/rows/edit.h"
#include "ui/panes/deck/studies.h"
#include "ui/panes/deck/views.h"

enum { BESIDE = 100, QUESTION_WIDTH = 58 };

static void update(void *state)
{
    study_update(state, STUDY_MIDGAME);
}

/* One line for the number of draws that is chosen. */
static void draw_summary(struct deck_ui *ui, struct canvas *canvas, const struct table *table)
{
    for (size_t row = 0; row < table_row_count(table); row++) {
        if (table_cell(table, row, 0)->count != ui->options.draws)
            continue;
        struct strbuf text = {0};
        cell_format(table_cell(table, row, 1), pane_chance_style(ui->pane), &text);
        strbuf_addf(&text, " in %d draw%s; with those seen ", ui->options.draws,
                    text_plural(ui->options.draws));
        cell_format(table_cell(table, row, 2), pane_chance_style(ui->pane), &text);
        struct canvas line = canvas_take_top(canvas, 1), name = line;
        canvas_take_right(&name, canvas_measure(text.data) + 2);
        int x = canvas_text(name, 1, 0, STYLE_PLAIN, table->title);
        canvas_text(line, x + 2, 0, STYLE_BOLD, text.data);
        strbuf_free(&text);
    }
}

static void draw_beside(struct deck_ui *ui, struct canvas canvas, const struct report *report)
{
    struct report question = {.tables = {report->tables.items + 1, 1, 1}, .chart = report->chart};
    canvas_take_left(&canvas, 2);
    report_view_draw_with_chart(&ui->scrolls[STUDY_MIDGAME], canvas, &question,
                                pane_chance_style(ui->pane));
}

static struct cells card_cells(struct deck_ui *ui, struct table_cells *adapter)
{
    const struct report *report = study_report(ui, STUDY_MIDGAME);
    return report ? table_cells(adapter, report->tables.items[0], pane_chance_style(ui->pane))
                  : (struct cells){0};
}

static void draw(void *state, struct canvas canvas)
{
    struct deck_ui *ui = state;
    const struct report *report = study_view_begin(ui, STUDY_MIDGAME, &canvas);
    if (!report)
        return;
    if (report->tables.count == 1)
        canvas_paragraph(&canvas, STYLE_BAD, study_result(ui, STUDY_MIDGAME)->error.message);
    else if (canvas.width >= BESIDE)
        draw_beside(ui, canvas_take_right(&canvas, QUESTION_WIDTH), report);
    else
        draw_summary(ui, &canvas, report->tables.items[1]);
    struct table_cells adapter;
    struct cells cells = card_cells(ui, &adapter);
    grid_draw(&ui->cards, canvas, &cells, ui->pane->focused);
}

static void move(void *state, enum motion motion)
{
    grid_move(&((struct deck_ui *)state)->cards, motion);
}

static void click(void *state, int x, int y)
{
    grid_click(&((struct deck_ui *)state)->cards, x, y);
}

static bool find(void *state, const char *text)
{
    struct deck_ui *ui = state;
    struct table_cells adapter;
    struct cells cells = card_cells(ui, &adapter);
    return grid_find(&ui->cards, &cells, 0, text);
}

static const struct chart *chart(void *state)
{
    return study_view_chart(state, STUDY_MIDGAME);
}

static void mark(struct deck_ui *ui, int step)
{
    const struct deck_card *card = deck_ui_need_card(ui);
    if (!card)
        return;
    struct section *draft = deck_ui_draft(ui);
    deck_edit_seen(draft, card->name, CLAMP(card->seen + step, 0, card->copies));
    pane_nudge(ui->pane, draft, "mark %s as seen", card->name);
}

static void see_one(void *state)
{
    mark(state, 1);
}

static void unsee_one(void *state)
{
    mark(state, -1);
}

static void more_draws(void *state)
{
    struct deck_ui *ui = state;
    const struct deck *deck = deck_ui_deck(ui);
    int left = deck_size(deck) - deck->setup.prizes;
    ARRAY_EACH (card, deck->cards)
        left -= card->seen;
    ui->options.draws = CLAMP(ui->options.draws + 1, 1, left);
}

static void fewer_draws(void *state)
{
    struct study_options *options = &((struct deck_ui *)state)->options;
    options->draws = MAX(options->draws - 1, 1);
}

static void start_again(void *state)
{
    struct deck_ui *ui = state;
    struct section *draft = deck_ui_draft(ui);
    section_remove_all(draft, "seen");
    pane_edit(ui->pane, draft, "forget the cards seen");
}

static const struct action actions[] = {
    {"seen", {'+', '='}, "seen", "mark one more copy of this card as seen", see_one},
    {"unseen", {'-'}, "seen", "mark one copy fewer", unsee_one},
    {"fewer-draws", {'<', ','}, "draws", "look one draw less far ahead", fewer_draws},
    {"more-draws", {'>', '.'}, "draws", "look one draw further ahead", more_draws},
    {"new-game", {'r'}, "new game", "forget all the cards seen", start_again},
    {0},
};

const struct view deck_midgame_view = {
    .name = "Mid-game",
    .help = "the next draws, once some cards have been seen",
    .actions = actions,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
    .chart = chart,
    .caption = study_view_caption,
};
