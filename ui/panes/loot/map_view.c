/* The whole game: the stage × item map, and one item's curve. */
#include <math.h>

#include "core/base/text.h"
#include "core/loot/report/stage_report.h"
#include "ui/panes/loot/views.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/pager.h"

struct survey {
    struct loot_snapshot snapshot;
    struct loot_model *model;
    struct loot_progression progression;
    bool solved;
    struct error error;
};

struct map {
    struct pane *pane;
    bool curve;
    struct job_slot slot;
    struct chart_cursor cursor;
    int item;            /* under the cursor */
    struct chart *chart; /* NULL until there is something to draw */
    size_t first;        /* the item at its top */
};

static void work(void *task, const struct cancel *cancel)
{
    struct survey *survey = task;
    survey->model = loot_snapshot_read(&survey->snapshot, NULL);
    survey->solved = loot_progression(survey->model, cancel, &survey->progression, &survey->error);
    if (survey->solved && !survey->model->items.count)
        survey->solved = FAIL(&survey->error, "there are no items yet");
}

static void release(void *task)
{
    struct survey *survey = task;
    loot_progression_free(&survey->progression);
    loot_model_free(survey->model);
    document_release(survey->snapshot.document);
    free(survey);
}

static void *create_map(struct pane *pane)
{
    struct map *map = xcalloc(1, sizeof *map);
    map->pane = pane;
    return map;
}

static void *create_curve(struct pane *pane)
{
    struct map *map = create_map(pane);
    map->curve = true;
    return map;
}

static void destroy(void *state)
{
    struct map *map = state;
    job_clear(&map->slot);
    chart_free(map->chart);
    free(map);
}

static const struct survey *survey_of(const struct map *map)
{
    const struct survey *survey = map->slot.done;
    return survey && survey->solved ? survey : NULL;
}

static void update(void *state)
{
    static const struct job_type job = {.work = work, .release = release};
    struct map *map = state;
    struct loot_state *loot = loot_state_of(map->pane);
    if (job_inputs_changed(&map->slot, "%u %zu", pane_revision(map->pane, KIND_TABLE),
                           loot_outer_section(loot))) {
        struct survey *survey = xcalloc(1, sizeof *survey);
        survey->snapshot = loot_take_snapshot(loot);
        pane_start_job(map->pane, &map->slot, &job, survey);
    }
    const struct survey *survey = survey_of(map);
    if (!survey)
        return;
    const struct loot_spans *spans = &survey->progression.spans;
    map->item = loot->item ? MAX(strings_find(&survey->model->items, loot->item), 0) : 0;
    if (!job_busy(&map->slot))
        replace_string(&loot->item, survey->model->items.items[map->item]);
    map->cursor.column = 0;
    while (map->cursor.column + 1 < spans->count &&
           spans->items[map->cursor.column + 1].first <= loot_stage(loot))
        map->cursor.column++;
}

/* Charts the page of that many items which holds the cursor. Both charts are small. */
static void make_chart(struct map *map, size_t page)
{
    const struct survey *survey = survey_of(map);
    size_t count = survey->model->items.count, item = (size_t)map->item;
    size_t first = count <= page ? 0 : MIN(item / page * page, count - page);
    chart_free(map->chart);
    map->chart = map->curve ? loot_curve_chart(survey->model, &survey->progression, map->item)
                            : loot_map_chart(survey->model, &survey->progression, first, page);
    map->first = first;
    map->cursor.row = MIN(count, page) - 1 - (item - first);
}

static void draw_reading(const struct map *map, struct canvas line)
{
    const struct survey *survey = survey_of(map);
    const struct loot_progression *progression = &survey->progression;
    double chance =
        progression->chances[(size_t)map->item * progression->spans.count + map->cursor.column];
    struct strbuf text = {0};
    strbuf_add(&text, " on ");
    loot_stages_describe(progression->spans.items[map->cursor.column], &text);
    strbuf_add(&text, isnan(chance)                         ? ": not live"
                      : progression->method == METHOD_EXACT ? ": "
                                                            : ": ≈");
    if (!isnan(chance))
        number_format_chance(&(struct number){.value = chance}, pane_chance_style(map->pane),
                             &text);
    strbuf_addf(&text, " · item %d of %zu%s", map->item + 1, survey->model->items.count,
                progression->sampled ? " · a sample of the stages" : "");
    int x = canvas_text(line, 0, 0, STYLE_BOLD, survey->model->items.items[map->item]);
    canvas_text(line, x, 0, STYLE_PLAIN, text.data);
    strbuf_free(&text);
}

static void draw(void *state, struct canvas canvas)
{
    enum { AXIS_LINES = 2 };
    struct map *map = state;
    const struct survey *done = map->slot.done;
    if (done && !done->solved)
        canvas_textf(canvas, 0, 0, STYLE_WARNING, "Nothing to draw: %s.", done->error.message);
    if (!survey_of(map))
        return;
    draw_reading(map, canvas_take_top(&canvas, 1));
    size_t page = (size_t)MAX(canvas.height - AXIS_LINES, 1), count = done->model->items.count;
    make_chart(map, page);
    /* Every item gets the same number of lines. */
    if (!map->curve && count < page)
        canvas.height = (int)(page / count * count) + AXIS_LINES;
    chart_view_draw(map->curve ? NULL : &map->cursor, canvas, map->chart);
}

static void go_to(const struct map *map, size_t item, size_t column)
{
    const struct survey *survey = survey_of(map);
    struct loot_state *loot = loot_state_of(map->pane);
    replace_string(&loot->item, survey->model->items.items[item]);
    if (column != map->cursor.column)
        loot->stage = survey->progression.spans.items[column].first;
}

static void move(void *state, enum motion motion)
{
    const struct map *map = state;
    const struct survey *survey = survey_of(map);
    if (!survey)
        return;
    enum motion sideways = motion == MOTION_LEFT    ? MOTION_UP
                           : motion == MOTION_RIGHT ? MOTION_DOWN
                                                    : MOTION_NONE;
    go_to(map,
          motion_apply(motion, (size_t)map->item, survey->model->items.count,
                       map->cursor.plot.height),
          motion_apply(sideways, map->cursor.column, survey->progression.spans.count, 0));
}

static void click(void *state, int x, int y)
{
    const struct map *map = state;
    const struct survey *survey = survey_of(map);
    struct chart_cursor clicked = map->cursor;
    if (survey && chart_cursor_click(&clicked, x, y))
        go_to(map, MIN(map->first + clicked.rows - 1 - clicked.row, survey->model->items.count - 1),
              MIN(clicked.column, survey->progression.spans.count - 1));
}

static bool find(void *state, const char *text)
{
    const struct map *map = state;
    const struct survey *survey = survey_of(map);
    for (size_t step = 1; survey && step <= survey->model->items.count; step++) {
        size_t item = ((size_t)map->item + step) % survey->model->items.count;
        if (text_mentions(survey->model->items.items[item], text)) {
            go_to(map, item, map->cursor.column);
            return true;
        }
    }
    return false;
}

static const struct chart *chart(void *state)
{
    struct map *map = state;
    if (!survey_of(map))
        return NULL;
    make_chart(map, LOOT_MAPPED_ITEMS);
    return map->chart;
}

static void show_numbers(void *state)
{
    const struct map *map = state;
    const struct survey *survey = survey_of(map);
    if (survey)
        pager_open(map->pane->dialogs,
                   loot_stage_report(survey->model, &survey->progression,
                                     map->curve ? map->item : -1, FORM_SCREEN),
                   pane_chance_style(map->pane));
}

static const struct action actions[] = {
    {"stage-numbers", {K_ENTER}, "numbers", "list the chances behind this chart", show_numbers},
    {0},
};

static void caption(void *state, struct strbuf *title, struct strbuf *foot)
{
    (void)state, (void)title;
    strbuf_separate(foot, " · ");
    strbuf_add(foot, "the arrows choose an item and a stage · X saves SVG");
}

#define MAP_VIEW(title, description, creator)                                             \
    {                                                                                     \
        .name = (title), .help = (description), .create = (creator), .destroy = destroy,  \
        .actions = actions, .update = update, .draw = draw, .move = move, .click = click, \
        .find = find, .questions = "map item", .chart = chart, .caption = caption         \
    }

const struct view loot_map_view = MAP_VIEW("Map", "every item's chance on every stage", create_map);
const struct view loot_curve_view =
    MAP_VIEW("Curve", "one item's chance across the stages", create_curve);
