/* The running estimate, with its figures beside it and the latest trial underneath. */
#include "core/experiment/words.h"
#include "ui/panes/sim/story_view.h"
#include "ui/widgets/line_chart.h"

enum { FACTS_WIDTH = 27, NARROW_FACTS_WIDTH = 23 };

/* A label that does not fit beside its value is cut to its first word. */
static void draw_pair(struct canvas line, const char *label, const char *value, unsigned style)
{
    line.width = canvas_text_right(line, 0, style, value) - 1;
    size_t length = strcspn(label, canvas_measure(label) <= line.width ? "" : " ");
    canvas_textf(line, 0, 0, STYLE_DIM, "%.*s", (int)length, label);
}

static void draw_spread(struct canvas canvas, const struct table *spread)
{
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_BOLD, spread->title);
    /* With room for only two rows, 100 and 1,000 trials say more than 10 and 100. */
    size_t first = canvas.height < 3 && table_row_count(spread) >= 3;
    for (size_t row = first; row < table_row_count(spread); row++) {
        struct strbuf trials = {0}, range = {0};
        cell_format(table_cell(spread, row, 0), CHANCE_PERCENT, &trials);
        cell_format(table_cell(spread, row, 1), CHANCE_PERCENT, &range);
        range.data[range.length - 1] = '-'; /* in place of its percent sign */
        cell_format(table_cell(spread, row, 2), CHANCE_PERCENT, &range);
        draw_pair(canvas_take_top(&canvas, 1), trials.data, range.data, STYLE_PLAIN);
        strbuf_free(&trials);
        strbuf_free(&range);
    }
}

static void draw_side(struct canvas canvas, const struct stint *stint)
{
    const struct report *summary = stint->summary;
    const struct table *facts = summary->tables.items[0];
    for (size_t row = 0; row < table_row_count(facts); row++) {
        const char *value = table_cell(facts, row, 1)->text;
        draw_pair(canvas_take_top(&canvas, 1), table_cell(facts, row, 0)->text, value,
                  *value == '~' ? STYLE_SERIES | STYLE_BOLD : STYLE_PLAIN);
    }
    canvas_take_top(&canvas, canvas.height > 5);
    if (*stint->effects) {
        char *text = xformat("Plays %s", stint->effects);
        canvas_paragraph(&canvas, STYLE_DIM, text);
        canvas_take_top(&canvas, canvas.height > 5);
        free(text);
    }
    if (summary->tables.count > 1 && canvas.height > 2)
        draw_spread(canvas, summary->tables.items[1]);
    else if (stint->effects_idle && canvas.height > 2)
        canvas_paragraph(&canvas, STYLE_DIM, SIM_IDLE_EFFECTS);
}

static void draw(void *state, struct canvas canvas)
{
    struct watch *watch = state;
    const struct stint *stint = watch_result_or_explain(watch, canvas);
    if (!stint)
        return;
    int story_lines = stint->is_loot ? 2
                                     : CLAMP(canvas.height / (*stint->effects ? 3 : 4), 3,
                                             *stint->effects ? 9 : 5);
    struct canvas story = canvas_take_bottom(&canvas, story_lines);
    canvas_take_bottom(&canvas, canvas.height > 20);
    struct canvas side =
        canvas_take_right(&canvas, canvas.width < 70 ? NARROW_FACTS_WIDTH : FACTS_WIDTH);
    canvas_take_right(&canvas, 2);
    line_chart_draw(canvas, stint->chart);
    draw_side(side, stint);
    if (watch->told.count)
        story_view_draw(story, &ARRAY_LAST(watch->told));
}

static void move(void *state, enum motion motion)
{
    struct watch *watch = state;
    int *zoom = &watch->wishes.view.zoom, most = convergence_most_zoom(watch_trials(watch));
    if (motion == MOTION_RIGHT || motion == MOTION_LAST)
        *zoom = motion == MOTION_LAST ? most : MIN(*zoom + 1, most);
    else if (motion == MOTION_LEFT || motion == MOTION_FIRST)
        *zoom = motion == MOTION_FIRST ? 0 : MAX(MIN(*zoom, most) - 1, 0);
}

static void zoom_in(void *state)
{
    move(state, MOTION_RIGHT);
}

static void zoom_out(void *state)
{
    move(state, MOTION_LEFT);
}

static void toggle_axis(void *state)
{
    struct watch *watch = state;
    watch->wishes.view.linear = !watch->wishes.view.linear;
}

static const struct chart *chart(void *state)
{
    return watch_result(state) ? watch_result(state)->chart : NULL;
}

static const struct action actions[] = {
    {"linear-axis",
     {'L'},
     NULL,
     "switch the trial axis between logarithmic and linear",
     toggle_axis},
    {"look-closer", {']'}, NULL, "look more closely at the end of the run (also Right)", zoom_in},
    {"look-wider", {'['}, NULL, "look at more of the run (also Left)", zoom_out},
    {0},
};

const struct view sim_graph_view = {
    .name = "Graph",
    .help = "the running estimate against the exact answer",
    .actions = actions,
    .draw = draw,
    .move = move,
    .chart = chart,
};
