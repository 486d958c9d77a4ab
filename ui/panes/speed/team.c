/* The team view: the members above, and under them what the chosen one could do. */
#include "ui/panes/speed/team.h"

#include "core/base/text.h"
#include "ui/panes/speed/team_state.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/report_view.h"

enum { LEAST_CHART_ROWS = 9, MOST_CHART_ROWS = 22, LEAST_ADVICE_ROWS = 3 };

struct advice {
    struct table *table;
    struct chart *chart;
};

struct team_task {
    struct section *section;
    struct team_metagame *earlier;
    struct team_analysis *analysis; /* NULL if there is an error */
    struct error error;
    struct table *standings;
    ARRAY(struct advice) advice; /* for each line */
    struct strings notes;
};

static void work(void *context, const struct cancel *cancel)
{
    struct team_task *task = context;
    struct problems problems = {0};
    task->analysis = team_analyse(task->section, task->earlier, cancel, &problems, &task->error);
    ARRAY_EACH (problem, problems)
        if (problem->row >= 0 && speed_is_team_row(task->section->rows.items[problem->row]))
            strings_addf(&task->notes, "%s: %s", severity_name(problem->severity),
                         problem->message);
    problems_free(&problems);
    if (!task->analysis)
        return;
    task->standings = team_standings_table(task->analysis);
    ARRAY_EACH (line, task->analysis->lines) {
        struct advice advice = {team_options_table(task->analysis, line),
                                team_chart(task->analysis, line)};
        ARRAY_PUSH(task->advice, advice);
    }
    team_add_notes(task->analysis, &task->notes);
}

static void release(void *context)
{
    struct team_task *task = context;
    section_release(task->section);
    team_metagame_release(task->earlier);
    team_analysis_free(task->analysis);
    table_free(task->standings);
    ARRAY_EACH (advice, task->advice) {
        table_free(advice->table);
        chart_free(advice->chart);
    }
    ARRAY_FREE(task->advice);
    strings_free(&task->notes);
    free(task);
}

static bool has_team(const struct team_state *view)
{
    const struct section *section = pane_section(view->pane);
    return section && section_row(section, TEAM_MEMBER);
}

static void update(void *state)
{
    static const struct job_type type = {work, NULL, release, false};
    struct team_state *view = state;
    if (!has_team(view) ||
        !job_inputs_changed(&view->slot, "%u", pane_revision(view->pane, KIND_SPEED)))
        return;
    const struct team_task *last = view->slot.done;
    struct team_task *task = xcalloc(1, sizeof *task);
    task->section = section_retain(pane_section(view->pane));
    task->earlier = last && last->analysis ? team_metagame_retain(last->analysis->metagame) : NULL;
    pane_start_job(view->pane, &view->slot, &type, task);
}

static const struct team_task *shown_task(const struct team_state *view)
{
    const struct team_task *task = view->slot.done;
    bool current = task && has_team(view) &&
                   text_equal(section_name(task->section), section_name(pane_section(view->pane)));
    return current ? task : NULL;
}

const struct team_analysis *team_shown(const struct team_state *view)
{
    const struct team_task *task = shown_task(view);
    return task ? task->analysis : NULL;
}

const struct team_line *team_chosen(const struct team_state *view)
{
    const struct team_analysis *analysis = team_shown(view);
    return analysis ? &analysis->lines.items[MIN(view->grid.row, analysis->lines.count - 1)] : NULL;
}

static const struct advice *chosen_advice(const struct team_state *view)
{
    const struct team_line *line = team_chosen(view);
    return line ? &shown_task(view)->advice.items[line - team_shown(view)->lines.items] : NULL;
}

/* The figures that the advice rests on stay longest when room is short. */
static struct cells standings_cells(const struct team_state *view, struct table_cells *adapter)
{
    struct cells cells =
        table_cells(adapter, shown_task(view)->standings, pane_chance_style(view->pane));
    static const int with_ladder[] = {0, 0, 0, 0, 2, 3, 4, 1}, without[] = {0, 0, 0, 0, 2, 1};
    for (size_t i = 0; i < cells.column_count; i++)
        adapter->columns[i].spare =
            team_shown(view)->basis == TEAM_LADDER ? with_ladder[i] : without[i];
    adapter->columns[0].least = 16;
    return cells;
}

static void draw_advice(const struct team_state *view, struct canvas *canvas)
{
    struct table_cells adapter;
    struct cells cells =
        table_cells(&adapter, chosen_advice(view)->table, pane_chance_style(view->pane));
    adapter.columns[0].least = 20;
    canvas_take_top(canvas, (size_t)canvas->height > cells.row_count + 2);
    struct canvas heading = canvas_take_top(canvas, 1);
    int x = canvas_textf(heading, 0, 0, STYLE_BOLD, "%s ", team_chosen(view)->name);
    canvas_text(heading, x, 0, STYLE_DIM, "could run (Enter applies one):");
    struct canvas body = canvas_take_top(canvas, (int)cells.row_count + 1);
    struct column_layout layout;
    canvas_take_left(&body, 1);
    columns_fit(&cells, 0, cells.row_count, body.width, -1, &layout);
    columns_draw_titles(&cells, &layout, canvas_take_top(&body, 1));
    for (size_t row = 0; row < cells.row_count; row++)
        columns_draw_row(&cells, &layout, row, canvas_take_top(&body, 1), 0, -1);
}

static void draw_battle(const struct team *team, struct canvas *canvas)
{
    struct strbuf text = {0};
    team_describe_battle(team, &text);
    if (team->target.description) {
        strbuf_separate(&text, " · ");
        strbuf_addf(&text, "target: %d, %s", team->target.speed, team->target.description);
    }
    if (text.length)
        canvas_paragraph(canvas, STYLE_ACCENT, text.data);
    strbuf_free(&text);
}

static void draw_analysis(struct team_state *view, struct canvas canvas)
{
    const struct team_task *task = shown_task(view);
    draw_battle(&task->analysis->team, &canvas);
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_DIM, task->standings->title);
    struct table_cells adapter;
    struct cells cells = standings_cells(view, &adapter);
    int rows = MIN((int)cells.row_count + 1, MAX(canvas.height * 3 / 5, 4));
    grid_draw(&view->grid, canvas_take_top(&canvas, rows), &cells, view->pane->focused);
    if (canvas.height >= LEAST_ADVICE_ROWS)
        draw_advice(view, &canvas);

    int notes = 0;
    size_t count = 0;
    for (; count < task->notes.count; count++) {
        int height = canvas_paragraph_height(task->notes.items[count], canvas.width);
        if (notes + height > canvas.height)
            break;
        notes += height;
    }
    while (count--)
        canvas_footnote(&canvas, STYLE_DIM, task->notes.items[count]);
    /* From the bottom, so that it holds still while the advice above it changes length. */
    if (canvas.height > LEAST_CHART_ROWS)
        chart_view_draw(NULL, canvas_take_bottom(&canvas, MIN(canvas.height - 1, MOST_CHART_ROWS)),
                        chosen_advice(view)->chart);
}

static void draw(void *state, struct canvas canvas)
{
    struct team_state *view = state;
    const struct team_task *task = shown_task(view);
    if (!has_team(view)) {
        canvas_paragraph(
            &canvas, STYLE_PLAIN,
            "Paste a Showdown team here, to see whom each member outspeeds and what its next "
            "points would buy.\n\n"
            "Or press i to import one, a to add a species, or c to copy the team of another "
            "scenario.\n\n"
            "For advice from real spreads, first import a Smogon moveset or chaos file.");
    } else if (task && task->analysis) {
        draw_analysis(view, canvas);
    } else if (task) {
        canvas_paragraph(&canvas, STYLE_BAD, task->error.message);
        canvas_paragraph(
            &canvas, STYLE_DIM,
            "\nu undoes the last edit, t changes the target, and a new paste replaces the team.");
    }
}

static void move(void *state, enum motion motion)
{
    grid_move(&((struct team_state *)state)->grid, motion);
}

static void click(void *state, int x, int y)
{
    grid_click(&((struct team_state *)state)->grid, x, y);
}

static bool find(void *state, const char *text)
{
    struct team_state *view = state;
    if (!team_shown(view))
        return false;
    struct table_cells adapter;
    struct cells cells = standings_cells(view, &adapter);
    return grid_find(&view->grid, &cells, 0, text);
}

static const struct chart *chart(void *state)
{
    const struct advice *advice = chosen_advice(state);
    return advice ? advice->chart : NULL;
}

static void *create(struct pane *pane)
{
    struct team_state *view = xcalloc(1, sizeof *view);
    view->pane = pane;
    return view;
}

static void destroy(void *state)
{
    struct team_state *view = state;
    job_clear(&view->slot);
    team_options_free(&view->offered);
    free(view);
}

static const struct action actions[] = {
    {"choose-spread",
     {K_ENTER},
     "spread",
     "give this member one of the suggested spreads",
     team_choose_spread},
    {"invest-more", {'+', '='}, "Speed", "raise this member's Speed by a step", team_invest_more},
    {"invest-less", {'-'}, "Speed", "lower this member's Speed by a step", team_invest_less},
    {"target", {'t'}, "target", "name whom to beat or stay under", team_ask_target},
    {"battle",
     {'b'},
     "battle",
     "set Tailwind, Scarf, stages and paralysis for each side",
     team_set_battle},
    {"trick-room", {'r'}, "Trick Room", "turn Trick Room on or off", team_toggle_trick_room},
    {"type-spread",
     {'E'},
     NULL,
     "type this member's Speed investment, nature and IV",
     team_type_spread},
    {"add-member", {'a'}, "add", "add a species to the team", team_add_member},
    {"delete-member", {'d', K_DELETE}, NULL, "take this member off the team", team_delete_member},
    {"copy-team", {'c'}, NULL, "copy the team of another scenario into this one", team_copy},
    {0},
};

const struct view team_view = {
    .name = "Team",
    .help = "a pasted team against the field: standing, breakpoints and targets",
    .actions = actions,
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
    .chart = chart,
};
