/* What people really run, beside the equilibrium. */
#include "core/speed/report/words.h"
#include "ui/panes/speed/cursor.h"
#include "ui/widgets/pager.h"

static void describe(const struct speed_answer *answer, const struct speed_class *class, int points,
                     struct strbuf *out)
{
    const struct speed_game *game = &answer->scenario.game;
    const struct speed_option *reply = &game->options.items[speed_best_option(
        game, class, answer->ladder.wins, answer->equilibrium.epsilon)];
    speed_say_amount(&game->rules, game->options.items[class->first + (size_t)points].amount, out);
    strbuf_add(out, ": ladder ");
    if (answer->ladder.shares[class - game->classes.items] > 0)
        speed_say_share(speed_share_buying(game, class, points, answer->ladder.p), out);
    else
        strbuf_add(out, "unknown");
    strbuf_add(out, ", model ");
    speed_say_share(speed_share_buying(game, class, points, answer->equilibrium.p), out);
    strbuf_add(out, "; best reply ");
    speed_say_option(reply, out);
    strbuf_add(out, " beats ");
    speed_say_share(answer->ladder.wins[reply->rank], out);
}

static void draw_titled(struct chart_cursor *cursor, struct canvas canvas, const char *title,
                        const struct chart *chart)
{
    canvas_text(canvas_take_top(&canvas, 1), 0, 0, STYLE_ACCENT, title);
    chart_view_draw(cursor, canvas, chart);
}

static void draw(void *state, struct canvas canvas)
{
    struct speed_pane *speed = state;
    const struct reply *reply = speed_view_reply(speed);
    const struct speed_answer *answer = speed_view_answer(speed);
    if (!speed_answer_or_excuse(speed, canvas) || !reply)
        return;
    if (!answer) {
        char *reason =
            xformat("No ladder to compare: %s. Press i to import one.", reply->error.message);
        canvas_paragraph(&canvas, STYLE_DIM, reason);
        free(reason);
        return;
    }

    const struct speed_class *class = speed_cursor_place(speed, answer);
    struct strbuf detail = {0};
    describe(answer, class, (int)speed->cursor.row, &detail);
    speed_draw_notes(&canvas, &answer->scenario, &answer->report->notes,
                     canvas.height > 24 ? 4 : 2);
    speed_draw_readout(&canvas, &answer->scenario.population, class, &detail);
    struct chart_cursor twin = speed->cursor;
    struct canvas model = canvas_take_right(&canvas, (canvas.width - 2) / 2);
    canvas_take_right(&canvas, 2);
    draw_titled(&speed->cursor, canvas, "What the ladder runs", answer->report->chart);
    draw_titled(&twin, model, "The equilibrium", answer->twin);
}

static void fit_epsilon(void *state)
{
    struct speed_pane *speed = state;
    const struct speed_answer *answer = speed_view_answer(speed);
    if (!answer)
        return;
    struct section *draft = section_draft(pane_section(speed->pane));
    char *text = xformat("%.2g", answer->best_epsilon);
    section_set(draft, "epsilon", text);
    pane_edit(speed->pane, draft, "fit ε to the ladder");
    free(text);
}

static void show_table(void *state)
{
    struct speed_pane *speed = state;
    const struct speed_answer *answer = speed_view_answer(speed);
    if (answer)
        pager_open(speed->pane->dialogs, speed_ladder_report(answer),
                   pane_chance_style(speed->pane));
}

static const struct action actions[] = {
    {"fit-epsilon", {K_ENTER}, "fit ε", "take the ε that fits the ladder best", fit_epsilon},
    {"ladder-table", {'t'}, "table", "list the best reply for every base speed", show_table},
    {0},
};

const struct view speed_ladder_view = {
    .name = "Ladder",
    .help = "what people really run, how exploitable that is, and the best reply to it",
    .actions = actions,
    .update = speed_view_update,
    .draw = draw,
    SPEED_CHART_VIEW("ladder"),
    .chart = speed_view_chart,
};
