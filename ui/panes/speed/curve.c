#include "ui/panes/speed/curve.h"

#include "core/base/parse.h"
#include "core/speed/rows/edit.h"
#include "ui/panes/speed/cursor.h"

/* Pins the cursor, which would otherwise follow the highest bar. NULL while there is no chart. */
static const struct speed_scenario *pin_cursor(struct speed_pane *speed)
{
    const struct speed_answer *answer = speed_answer(speed);
    if (!answer)
        return NULL;
    speed->base = speed_cursor_class(speed, &answer->scenario.game, answer->scarf)->base;
    return &answer->scenario;
}

static struct section *with_bar(const struct speed_pane *speed, const char *height)
{
    struct section *draft = section_draft(pane_section(speed->pane));
    char *base = xformat("%d", speed->base);
    speed_edit_bar(draft, base, height);
    free(base);
    return draft;
}

/* The document has the last word, since the answer may be a few nudges behind it. */
static double bar_height(const struct speed_pane *speed, const struct speed_scenario *scenario)
{
    const struct section *section = pane_section(speed->pane);
    char *base = xformat("%d", speed->base);
    int index = section_find(section, "bar", base);
    free(base);
    const char *typed = index < 0 ? NULL : row_field(section->rows.items[index], "height");
    double height;
    return typed && parse_real(typed, &height, NULL)
               ? height
               : speed_population_bar(&scenario->population, speed->base);
}

static void nudge_bar(struct speed_pane *speed, int nudges)
{
    const struct speed_scenario *scenario = pin_cursor(speed);
    if (!scenario)
        return;
    /* The step goes by the other bars, so that going up and back down ends where it began. */
    double others = speed_population_weight(&scenario->population) -
                    speed_population_bar(&scenario->population, speed->base);
    char *height = xformat(
        "%.12g", speed_nudged(bar_height(speed, scenario), others > 0 ? others / 2 : 10, nudges));
    pane_nudge(speed->pane, with_bar(speed, height), "change the bar at base %d", speed->base);
    free(height);
}

static void raise_bar(void *state)
{
    nudge_bar(state, 1);
}

static void lower_bar(void *state)
{
    nudge_bar(state, -1);
}

static bool accept_height(void *state, const char *text, struct error *error)
{
    return speed_try_edit(state, with_bar(state, *text ? text : NULL), "set a bar's height", error);
}

static void type_height(void *state)
{
    struct speed_pane *speed = state;
    const struct speed_scenario *scenario = pin_cursor(speed);
    if (!scenario)
        return;
    char *label = xformat("Height of the bar at base %d", speed->base);
    char *text = xformat("%.6g", bar_height(speed, scenario));
    char *hint =
        xformat("all the bars add up to %.6g", speed_population_weight(&scenario->population));
    prompt_open(
        speed->pane->dialogs,
        &(struct prompt_spec){.label = label, .text = text, .hint = hint, .accept = accept_height},
        speed);
    free(label);
    free(text);
    free(hint);
}

static void restore_bar(void *state)
{
    struct speed_pane *speed = state;
    if (pin_cursor(speed))
        pane_edit(speed->pane, with_bar(speed, NULL), "restore the bar at base %d", speed->base);
}

const struct action speed_curve_actions[] = {
    {"raise-bar", {']'}, "bar", "make this base speed more common", raise_bar},
    {"lower-bar", {'['}, "bar", "make this base speed less common", lower_bar},
    {"bar-height", {'b'}, NULL, "type how common this base speed is", type_height},
    {"restore-bar", {'d'}, NULL, "give this base speed its unedited share", restore_bar},
    {0},
};
