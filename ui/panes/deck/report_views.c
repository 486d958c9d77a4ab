/* The views that show a report to be read: Turns, Count, Copies, Luck and Report. */
#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/luck.h"
#include "core/deck/model/query.h"
#include "core/deck/report/reports.h"
#include "ui/panes/deck/footnotes.h"
#include "ui/panes/deck/studies.h"
#include "ui/panes/deck/views.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/form.h"

enum { LEAST_CHART_WIDTH = 20 };

const struct report *study_view_begin(struct deck_ui *ui, enum study_kind kind,
                                      struct canvas *canvas)
{
    const struct study_result *result = study_result(ui, kind);
    footnotes_draw(ui, canvas, result ? &result->assumptions : NULL);
    if (result && !result->report) {
        canvas_take_top(canvas, 1);
        canvas_paragraph(canvas, STYLE_BAD, result->error.message);
    }
    return study_report(ui, kind);
}

void study_view_caption(void *state, struct strbuf *title, struct strbuf *foot)
{
    struct deck_ui *ui = state;
    (void)title;
    if (deck_ui_question(ui))
        strbuf_addf(foot, "%s · [ ] another question", deck_ui_question(ui)->name);
    else if (deck_ui_card(ui))
        strbuf_addf(foot, "%s · [ ] another card · A ask", deck_ui_card(ui)->name);
}

const struct chart *study_view_chart(const struct deck_ui *ui, enum study_kind kind)
{
    const struct report *report = study_report(ui, kind);
    return report ? report->chart : NULL;
}

static enum study_kind kind_shown(const struct deck_ui *ui)
{
    const struct view *view = ui->pane->type->views[ui->pane->view];
    return view == &deck_turns_view    ? STUDY_TURNS
           : view == &deck_count_view  ? STUDY_COUNT
           : view == &deck_copies_view ? STUDY_COPIES
           : view == &deck_luck_view   ? STUDY_LUCK
                                       : STUDY_STANDARD;
}

static void update(void *state)
{
    study_update(state, kind_shown(state));
}

/* These tables are narrow, so even a small pane has room for the chart beside one, as long as the
 * title and the notes go across both. */
static void draw_with_chart(struct report_view *scroll, struct canvas canvas,
                            const struct report *report, enum chance_style style)
{
    struct table untitled = *report->tables.items[0], *first = &untitled;
    struct report table = {.tables = {&first, 1, 1}};
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_BOLD, untitled.title);
    untitled.title = NULL;
    for (size_t i = report->notes.count; i-- > 0;)
        canvas_footnote(&canvas, STYLE_PLAIN, report->notes.items[i]);
    int spare = canvas.width - report_view_width(&table, style, canvas.width) - 2;
    if (spare >= LEAST_CHART_WIDTH) {
        chart_view_draw(NULL, canvas_take_right(&canvas, spare), report->chart);
        canvas_take_right(&canvas, 1);
    }
    report_view_draw(scroll, canvas, &table, style);
}

/* With 24 lands, the rows that matter are far down the table. */
static void scroll_to_present_copies(struct deck_ui *ui, const struct table *table, int height)
{
    for (size_t row = 0; row < table_row_count(table); row++) {
        const struct cell *mark = table_cell(table, row, table->columns.count - 1);
        if (text_starts_with(mark->text, DECK_MARK_NOW) && row != ui->copies_row) {
            ui->copies_row = row;
            ui->scrolls[STUDY_COPIES].top = row - MIN(row, (size_t)height / 3);
        }
    }
}

static void draw(void *state, struct canvas canvas)
{
    struct deck_ui *ui = state;
    enum study_kind kind = kind_shown(ui);
    const struct report *report = study_view_begin(ui, kind, &canvas);
    if (report && kind == STUDY_COPIES)
        scroll_to_present_copies(ui, report->tables.items[0], canvas.height);
    if (report)
        (report->chart ? draw_with_chart : report_view_draw)(&ui->scrolls[kind], canvas, report,
                                                             pane_chance_style(ui->pane));
}

static void move(void *state, enum motion motion)
{
    struct deck_ui *ui = state;
    report_view_move(&ui->scrolls[kind_shown(ui)], motion);
}

static const struct chart *chart(void *state)
{
    return study_view_chart(state, kind_shown(state));
}

static void more_turns(void *state)
{
    struct study_options *options = &((struct deck_ui *)state)->options;
    options->turns = MIN(options->turns + 1, DECK_MOST_TURNS);
}

static void fewer_turns(void *state)
{
    struct study_options *options = &((struct deck_ui *)state)->options;
    options->turns = MAX(options->turns - 1, 1);
}

static void more_successes(void *state)
{
    struct study_options *options = &((struct deck_ui *)state)->options;
    options->successes = MIN(options->successes + 1, options->games);
}

static void fewer_successes(void *state)
{
    struct study_options *options = &((struct deck_ui *)state)->options;
    options->successes = MAX(options->successes - 1, 0);
}

static bool get_option(void *state, const char *key, struct strbuf *out)
{
    const struct study_options *options = &((struct deck_ui *)state)->options;
    const char *text = text_equal(key, "instead") ? options->instead : options->target;
    if (text_equal(key, "varied"))
        study_varied(state, out);
    else if (text_equal(key, "games") || text_equal(key, "successes"))
        strbuf_addf(out, "%d", text_equal(key, "games") ? options->games : options->successes);
    else if (text)
        strbuf_add(out, text);
    return true;
}

static bool set_luck(struct study_options *options, const char *key, const char *text,
                     struct error *error)
{
    bool games = text_equal(key, "games");
    int number;
    if (!parse_int(text, games, DECK_MOST_GAMES, &number, error))
        return false;
    options->games = games ? number : MAX(options->games, number);
    options->successes = games ? MIN(options->successes, number) : number;
    return true;
}

static bool set_target(void *state, const char *text, struct error *error)
{
    mpq_t target;
    mpq_init(target);
    bool ok = !*text || parse_probability(text, target, error);
    mpq_clear(target);
    if (ok)
        replace_string(&((struct deck_ui *)state)->options.target, *text ? text : NULL);
    return ok;
}

static bool set_option(void *state, const char *key, const char *text, struct error *error)
{
    struct deck_ui *ui = state;
    struct study_options *options = &ui->options;
    if (text_equal(key, "games") || text_equal(key, "successes"))
        return set_luck(options, key, text, error);
    if (text_equal(key, "target"))
        return set_target(ui, text, error);
    const struct deck *deck = deck_ui_deck(ui);
    bool *set = deck_new_set(deck), count = text_equal(key, "count");
    enum deck_zone zone;
    bool ok = !*text || (count ? deck_query_parse_count(deck, text, set, &zone, error)
                               : deck_select(deck, text, set, error));
    free(set);
    char **option = text_equal(key, "varied") ? &options->varied : &options->instead;
    if (ok)
        replace_string(count ? &options->count : option, *text ? text : NULL);
    return ok;
}

static void complete_option(void *state, const char *key, const char *text,
                            struct completions *completions)
{
    if (text_equal(key, "varied") || text_equal(key, "instead"))
        deck_ui_complete_name(state, text, completions);
}

static void open_options(struct deck_ui *ui, const char *title, const struct form_field *fields)
{
    form_complete_with(form_open(ui->pane->dialogs,
                                 &(struct form_spec){title, fields, get_option, set_option}, ui),
                       complete_option);
}

static void choose_copies(void *state)
{
    static const struct form_field fields[] = {
        {"varied", "Copies of", "A card or a tag. Empty is the first that the question names.",
         NULL},
        {"instead", "Instead of", "What they trade places with. Empty is any unrelated card.",
         NULL},
        {"target", "Target", "A chance such as 90%: find the fewest copies that reach it.", NULL},
        {0},
    };
    open_options(state, "What if", fields);
}

static void choose_target(void *state)
{
    struct deck_ui *ui = state;
    prompt_open(ui->pane->dialogs,
                &(struct prompt_spec){.label = "Target",
                                      .text = ui->options.target,
                                      .hint = "a chance such as 90%; empty for none",
                                      .accept = set_target},
                ui);
}

static void choose_luck(void *state)
{
    static const struct form_field fields[] = {
        {"games", "Games played", "How many times the deck was dealt.", NULL},
        {"successes", "Successes", "In how many of them the question held.", NULL},
        {0},
    };
    open_options(state, "How unlucky was I?", fields);
}

static bool accept_count(void *state, const char *text, struct error *error)
{
    return set_option(state, "count", text, error);
}

static void choose_count(void *state)
{
    struct deck_ui *ui = state;
    struct strbuf text = {0};
    study_counted(ui, &text);
    prompt_open(ui->pane->dialogs,
                &(struct prompt_spec){.label = "Count",
                                      .text = strbuf_text(&text),
                                      .hint = "such as: land · ball + Comfey · prized(energy)",
                                      .accept = accept_count,
                                      .complete = deck_ui_complete_expression},
                ui);
    strbuf_free(&text);
}

static const struct action turns_actions[] = {
    {"more-turns", {'+', '='}, "turns", "show one more turn", more_turns},
    {"fewer-turns", {'-'}, "turns", "show one turn fewer", fewer_turns},
    {0},
};
static const struct action count_actions[] = {
    {"count", {K_ENTER}, "what to count", "choose the cards to count", choose_count},
    {0},
};
static const struct action copies_actions[] = {
    {"what-if", {K_ENTER}, "which card", "choose the card, and what it replaces", choose_copies},
    {"target", {'t'}, "target %", "find the fewest copies that reach a chance", choose_target},
    {0},
};
static const struct action luck_actions[] = {
    {"games", {K_ENTER}, "games", "say how many games were played, and went well", choose_luck},
    {"more-successes", {'+', '='}, "successes", "count one more success", more_successes},
    {"fewer-successes", {'-'}, "successes", "count one success fewer", fewer_successes},
    {0},
};

#define REPORT_VIEW(title, about, keys)                                                      \
    {                                                                                        \
        .name = (title), .help = (about), .actions = (keys), .update = update, .draw = draw, \
        .move = move, .chart = chart, .caption = study_view_caption                          \
    }

const struct view deck_turns_view =
    REPORT_VIEW("Turns", "a question turn by turn, going first and second", turns_actions);
const struct view deck_count_view =
    REPORT_VIEW("Count", "how many of some cards are seen, at the question's time", count_actions);
const struct view deck_copies_view =
    REPORT_VIEW("Copies", "a question with more or fewer copies of a card", copies_actions);
const struct view deck_luck_view =
    REPORT_VIEW("Luck", "how unlucky a run of games was", luck_actions);
const struct view deck_report_view = {.name = "Report",
                                      .help = "starts, draws and prizes for every card and tag",
                                      .update = update,
                                      .draw = draw,
                                      .move = move};
