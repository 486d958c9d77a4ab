#include "ui/panes/loot/pity_view.h"

#include "core/base/text.h"
#include "ui/panes/loot/pity_state.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/report_view.h"

enum {
    SETTINGS_WIDTH = 25,
    SIDE_WIDTH = 38,
    GAP = 2,
    WIDE = 96,
    TALL = 26,
    LEAST_CHART_HEIGHT = 5
};

static void *create(struct pane *pane)
{
    struct pity_state *state = xcalloc(1, sizeof *state);
    state->pane = pane;
    return state;
}

static void destroy(void *context)
{
    struct pity_state *state = context;
    asking_clear(&state->askings[0]);
    asking_clear(&state->askings[1]);
    ARRAY_FREE(state->rows);
    ARRAY_FREE(state->name_ends);
    free(state);
}

static void update(void *context)
{
    struct pity_state *state = context;
    for (int cumulative = 0; cumulative < 2; cumulative++) {
        if (!pity_chosen(state)) {
            asking_clear(&state->askings[cumulative]);
            continue;
        }
        struct row *question =
            row_with(row_new(REPORT_KEY, PITY_KEY), "cumulative", cumulative ? "" : NULL);
        question = row_with_number(question, "row", (int64_t)state->rows.items[state->chosen]);
        asking_update(&state->askings[cumulative], state->pane, question);
    }
}

/* The names scroll so that the chosen one shows. */
static void draw_names(struct pity_state *state, struct canvas strip)
{
    size_t first = state->chosen;
    int used = canvas_measure(pity_at(state, first)->value) + 2;
    while (first > 0 &&
           (used += canvas_measure(pity_at(state, first - 1)->value) + 2) < strip.width - 4)
        first--;
    if (state->rows.count > 1)
        canvas_text(canvas_take_right(&strip, 4), 1, 0, STYLE_DIM, "◂ ▸");
    state->strip = strip;
    state->name_ends.count = 0;
    int x = 0;
    for (size_t i = 0; i < state->rows.count && x < strip.width; i++) {
        if (i >= first)
            x = canvas_textf(strip, x, 0, i == state->chosen ? STYLE_INVERSE : STYLE_DIM, " %s ",
                             pity_at(state, i)->value);
        ARRAY_PUSH(state->name_ends, x);
    }
}

static void fill_setting(void *context, size_t field, size_t column, struct cell_look *cell)
{
    const struct pity_state *state = context;
    const struct setting *setting = &pity_fields[field];
    const char *text = pity_field_text(pity_at(state, state->chosen), setting);
    const char *unset = setting->usual ? setting->usual : "–";
    strbuf_add(&cell->text, !column ? setting->label : text ? text : unset);
    cell->style = !column ? STYLE_PLAIN : text ? STYLE_BOLD : STYLE_DIM;
}

static void draw_settings(struct pity_state *state, struct canvas canvas)
{
    static const struct column columns[] = {{.least = 14}, {.editable = true, .least = 6}};
    grid_draw(&state->grid, canvas,
              &(struct cells){columns, COUNT_OF(columns), PITY_FIELDS, fill_setting, state},
              state->pane->focused);
}

static void draw_figures(const struct pity_state *state, struct canvas canvas,
                         const struct report *report, bool with_notes)
{
    struct report shown = {.tables = report->tables};
    if (with_notes)
        shown.notes = report->notes;
    report_view_draw(&(struct report_view){0}, canvas, &shown, pane_chance_style(state->pane));
}

/* Settings over figures, and both charts beside them. */
static void draw_large(struct pity_state *state, struct canvas canvas, const struct report *report,
                       const struct report *other)
{
    struct canvas side = canvas_take_left(&canvas, SIDE_WIDTH);
    canvas_take_left(&canvas, GAP);
    draw_settings(state, canvas_take_top(&side, PITY_FIELDS + 1));
    draw_figures(state, side, report, true);
    chart_view_draw(NULL, canvas_take_top(&canvas, canvas.height / 2), report->chart);
    chart_view_draw(NULL, canvas, other->chart);
}

/* Settings beside figures, with the chart under both or else over the figures. */
static void draw_small(struct pity_state *state, struct canvas canvas, const struct report *report)
{
    int figures = (int)table_shown_rows(report->tables.items[0]);
    struct canvas chart = {0};
    if (canvas.height >= PITY_FIELDS + LEAST_CHART_HEIGHT + 3)
        chart = canvas_take_bottom(&canvas, canvas.height - PITY_FIELDS);
    draw_settings(state, canvas_take_left(&canvas, SETTINGS_WIDTH));
    canvas_take_left(&canvas, GAP);
    if (!chart.height && canvas.height >= figures + LEAST_CHART_HEIGHT)
        chart = canvas_take_bottom(&canvas, canvas.height - figures);
    draw_figures(state, canvas, report, false);
    if (chart.height)
        chart_view_draw(NULL, chart, report->chart);
}

static void draw(void *context, struct canvas canvas)
{
    struct pity_state *state = context;
    const struct reply *reply = asking_reply(&state->askings[state->cumulative]);
    const struct report *other = asking_report(&state->askings[!state->cumulative]);
    if (!pity_chosen(state)) {
        canvas = canvas_inset(canvas, 1, 1);
        canvas_paragraph(&canvas, STYLE_DIM,
                         "A pity raises a drop's chance with every pull that misses.\n\n"
                         "This table has none yet. Press a to add one.");
        return;
    }
    draw_names(state, canvas_take_top(&canvas, 1));
    canvas_take_top(&canvas, canvas.height >= TALL);
    if (!reply || !reply->report) {
        draw_settings(state, canvas_take_left(&canvas, SETTINGS_WIDTH));
        canvas_take_left(&canvas, GAP);
        canvas_paragraph(&canvas, STYLE_BAD, reply ? reply->error.message : "");
    } else if (other && canvas.width >= WIDE && canvas.height >= TALL) {
        draw_large(state, canvas, reply->report, other);
    } else {
        draw_small(state, canvas, reply->report);
    }
}

static void move(void *context, enum motion motion)
{
    struct pity_state *state = context;
    if (!pity_chosen(state))
        return;
    size_t count = state->rows.count;
    if (motion == MOTION_LEFT || motion == MOTION_RIGHT) {
        state->chosen = (state->chosen + (motion == MOTION_LEFT ? count - 1 : 1)) % count;
    } else {
        state->grid.row_count = PITY_FIELDS;
        grid_move(&state->grid, motion);
    }
}

static void click(void *context, int x, int y)
{
    struct pity_state *state = context;
    if (!canvas_contains(state->strip, x, y)) {
        grid_click(&state->grid, x, y);
        return;
    }
    for (size_t i = state->name_ends.count; i-- > 0;)
        if (x - state->strip.x < state->name_ends.items[i])
            state->chosen = i;
}

static bool find(void *context, const char *text)
{
    struct pity_state *state = context;
    for (size_t step = 1; pity_chosen(state) && step <= state->rows.count; step++) {
        size_t index = (state->chosen + step) % state->rows.count;
        if (text_mentions(pity_at(state, index)->value, text)) {
            state->chosen = index;
            return true;
        }
    }
    return false;
}

static const struct chart *chart(void *context)
{
    const struct pity_state *state = context;
    const struct report *report = asking_report(&state->askings[state->cumulative]);
    return report ? report->chart : NULL;
}

static void caption(void *context, struct strbuf *title, struct strbuf *foot)
{
    (void)title;
    struct pity_state *state = context;
    strbuf_truncate(foot, 0);
    if (pity_chosen(state))
        strbuf_add(foot, pity_fields[MIN(state->grid.row, PITY_FIELDS - 1)].help);
}

const struct view loot_pity_view = {
    .name = "Banner",
    .help = "how many pulls a drop takes when misses raise its chance",
    .actions = pity_actions,
    .questions = "pity",
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
    .chart = chart,
    .caption = caption,
};
