#include "ui/panes/speed/cursor.h"

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/speed/report/charts.h"
#include "core/speed/report/words.h"

const struct speed_class *speed_cursor_class(struct speed_pane *speed,
                                             const struct speed_game *game, bool scarf)
{
    struct speed_columns columns = speed_chart_columns(game, scarf);
    const struct speed_class *best = NULL;
    for (size_t column = 0; column < columns.count; column++) {
        const struct speed_class *class = &game->classes.items[columns.items[column]];
        if (!best ||
            (speed->base < 0 ? class->share > best->share
                             : abs(class->base - speed->base) < abs(best->base - speed->base))) {
            best = class;
            speed->cursor.column = column;
        }
    }
    ARRAY_FREE(columns);
    return best;
}

double speed_share_buying(const struct speed_game *game, const struct speed_class *class,
                          int points, const double *p)
{
    double share = 0;
    for (size_t i = class->first; i < class->first + class->count; i++)
        share += game->options.items[i].points == points ? p[i] : 0;
    return share;
}

static int cursor_points(const struct speed_pane *speed, const struct speed_game *game,
                         const struct speed_class *class, const double *p)
{
    int most = speed_rules_most_points(&game->rules, class->base), best = 0;
    if (speed->points >= 0)
        return MIN(speed->points, most);
    for (int points = 1; points <= most; points++)
        if (speed_share_buying(game, class, points, p) > speed_share_buying(game, class, best, p))
            best = points;
    return best;
}

const struct speed_class *speed_cursor_place(struct speed_pane *speed,
                                             const struct speed_answer *answer)
{
    const struct speed_game *game = answer->charted.game;
    const struct speed_class *class = speed_cursor_class(speed, game, answer->scarf);
    speed->cursor.row = (size_t)cursor_points(speed, game, class, answer->charted.p);
    return class;
}

void speed_cursor_follow(struct speed_pane *speed, const struct speed_game *game, bool scarf,
                         size_t column)
{
    struct speed_columns columns = speed_chart_columns(game, scarf);
    speed->base = game->classes.items[columns.items[MIN(column, columns.count - 1)]].base;
    ARRAY_FREE(columns);
}

void speed_cursor_move(void *state, enum motion motion)
{
    struct speed_pane *speed = state;
    const struct speed_answer *answer = speed_view_answer(speed);
    if (!answer)
        return;

    /* Keys can come faster than frames, so the cursor is placed afresh. */
    struct chart_cursor *cursor = &speed->cursor;
    speed_cursor_place(speed, answer);
    cursor->columns = answer->report->chart->matrix.columns;
    cursor->rows = answer->report->chart->matrix.rows;
    size_t row = cursor->row;
    chart_cursor_move(cursor, motion);
    speed_cursor_follow(speed, answer->charted.game, answer->scarf, cursor->column);
    if (cursor->row != row)
        speed->points = (int)cursor->row;
}

void speed_cursor_click(void *state, int x, int y)
{
    struct speed_pane *speed = state;
    const struct speed_answer *answer = speed_view_answer(speed);
    if (!answer || !chart_cursor_click(&speed->cursor, x, y))
        return;
    speed_cursor_follow(speed, answer->charted.game, answer->scarf, speed->cursor.column);
    speed->points = (int)speed->cursor.row;
}

const struct chart *speed_view_chart(void *state)
{
    const struct speed_answer *answer = speed_view_answer(state);
    return answer ? answer->report->chart : NULL;
}

bool speed_cursor_find(void *state, const char *text)
{
    struct speed_pane *speed = state;
    const struct speed_answer *answer = speed_answer(speed);
    int next = -1, lowest = -1, base;
    if (!answer)
        return false;
    bool number = parse_int(text, 0, SPEED_MOST_BASE, &base, NULL);
    ARRAY_EACH (entry, answer->scenario.population.entries) {
        if (number ? entry->base != base : !entry->name || !text_mentions(entry->name, text))
            continue;
        if (lowest < 0 || entry->base < lowest)
            lowest = entry->base;
        if (entry->base > speed->base && (next < 0 || entry->base < next))
            next = entry->base;
    }
    if (lowest >= 0)
        speed->base = next >= 0 ? next : lowest;
    return lowest >= 0;
}

void speed_cursor_go(struct speed_pane *speed, const char *name)
{
    const struct speed_answer *answer = speed_answer(speed);
    int base;
    if (parse_int(name, 0, SPEED_MOST_BASE, &base, NULL))
        speed->base = base;
    if (!answer)
        return;
    ARRAY_EACH (entry, answer->scenario.population.entries)
        if (text_equal(entry->name, name))
            speed->base = entry->base;
}

void speed_draw_readout(struct canvas *canvas, const struct speed_population *population,
                        const struct speed_class *class, struct strbuf *detail)
{
    struct canvas lines = canvas_take_bottom(canvas, strchr(strbuf_text(detail), '\n') ? 3 : 2);
    struct strbuf text = {0}, names = {0};
    strbuf_add(&text, "Base ");
    speed_say_class(class, &text);
    int x = canvas_text(lines, 0, 0, STYLE_BOLD, text.data);
    strbuf_truncate(&text, 0);
    speed_say_share(class->share, &text);
    speed_say_species(population, class, (size_t)MAX(lines.width / 24 - 1, 1), &names);
    canvas_textf(lines, x, 0, STYLE_PLAIN, " · %s of the field%s%s", text.data,
                 names.length ? " · " : "", strbuf_text(&names));
    char *rest = detail->data;
    for (int y = 1; rest; y++)
        canvas_text(lines, 0, y, STYLE_PLAIN, strsep(&rest, "\n"));
    strbuf_free(&text);
    strbuf_free(&names);
    strbuf_free(detail);
}

void speed_draw_notes(struct canvas *canvas, const struct speed_scenario *scenario,
                      const struct strings *notes, size_t count)
{
    struct strings all = {0}, lines = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&all, notes->items[i]);
    strings_add(&all, canvas->width < 76
                          ? "The model ignores Trick Room, Tailwind and priority."
                          : "Model ignores Trick Room, Tailwind, priority; real players are more "
                            "extreme.");
    ARRAY_EACH (note, scenario->notes)
        strings_add(&all, *note);
    /* The chart keeps three quarters of the height. */
    int room = canvas->height / 4;
    ARRAY_EACH (note, all)
        if ((int)lines.count + canvas_paragraph_height(*note, canvas->width) <= room)
            canvas_wrap(*note, canvas->width, &lines);
    struct canvas strip = canvas_take_bottom(canvas, (int)lines.count);
    for (size_t i = 0; i < lines.count; i++)
        canvas_text(strip, 0, (int)i, STYLE_DIM, lines.items[i]);
    strings_free(&all);
    strings_free(&lines);
}
