#include "ui/panes/speed/settings.h"

#include "core/base/text.h"
#include "core/speed/rows/edit.h"
#include "core/speed/rows/population_rows.h"
#include "ui/panes/speed/state.h"
#include "ui/widgets/form.h"

#define LISTED "listed species"

static const struct form_field fields[] = {
    {"population", "Population",
     "A made-up shape, all fully evolved Pokémon, or only the species in the Field view. To load "
     "a usage file, close this and press i.",
     "uniform|step|reverse-step|pulse|" SPEED_FULLY_EVOLVED "|" LISTED},
    {"bases", "Base speeds", "The range that the shape covers, such as 1-30.", NULL},
    {"at", "Position", "The base speed of the pulse, or the last one before the step.", NULL},
    {"height", "Height", "How common the raised base speeds are.", NULL},
    {"floor", "Floor", "How common the other base speeds are.", NULL},
    {"rules", "Rules",
     "Simple: a point is one more speed. Champions: 0 to 32 points and a nature. Standard: EVs "
     "and a nature, at any level.",
     "simple|champions|standard"},
    {"levels", "Levels of investment", "Points run from 0 to one less than this.", NULL},
    {"level", "Level", "The level of every Pokémon, from 1 to 100.", NULL},
    {"nature-cost", "Cost of a + nature",
     "The stat points that a Speed nature is worth to you elsewhere.", NULL},
    {"spreads", "Listed spreads count", "What the real spreads in the Field view are written in.",
     "points|evs"},
    {"epsilon", "ε",
     "The share of the field that a point must overtake to be worth buying. Leave it empty for one "
     "that suits the population.",
     NULL},
    {"method", "Method",
     "maxent: the one equilibrium of largest entropy. lp: a corner found by linear programming, "
     "which jumps about as ε moves.",
     "maxent|lp"},
    {0},
};

static bool is_shape_field(const char *key)
{
    return text_equal(key, "bases") || text_equal(key, "at") || text_equal(key, "height") ||
           text_equal(key, "floor");
}

static bool applies(const struct section *section, const char *key)
{
    int shape = speed_section_shape(section);
    enum speed_rules_kind rules = speed_section_rules(section);
    if (text_equal(key, "at") || text_equal(key, "height"))
        return shape > SHAPE_UNIFORM;
    if (is_shape_field(key))
        return shape >= 0;
    if (text_equal(key, "levels"))
        return rules == RULES_SIMPLE;
    if (text_equal(key, "level"))
        return rules == RULES_STANDARD;
    return !(text_equal(key, "nature-cost") || text_equal(key, "spreads")) || rules != RULES_SIMPLE;
}

/* What the reader chose for a setting that was not typed. */
static void add_default(const struct speed_scenario *scenario, const char *key, struct strbuf *out)
{
    const struct speed_shape *shape = &scenario->shape;
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"at", shape->at},
                   {"height", shape->height},
                   {"floor", shape->floor},
                   {"levels", scenario->rules.levels},
                   {"level", scenario->rules.level},
                   {"nature-cost", scenario->rules.nature_cost},
                   {"epsilon", scenario->epsilon}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (text_equal(key, numbers[i].key))
            real_format(numbers[i].value, out);
    if (text_equal(key, "bases"))
        strbuf_addf(out, "%d-%d", shape->first, shape->last);
    else if (text_equal(key, "spreads"))
        strbuf_add(out, "points");
    else if (text_equal(key, "method"))
        strbuf_add(out, speed_method_names[scenario->method]);
}

static bool get(void *state, const char *key, struct strbuf *out)
{
    const struct speed_pane *speed = state;
    const struct section *section = pane_section(speed->pane);
    const struct speed_answer *answer = speed->answer.done;
    const char *typed = is_shape_field(key) ? row_field(section_row(section, "population"), key)
                                            : section_get(section, key);
    if (typed)
        strbuf_add(out, typed);
    else if (text_equal(key, "population"))
        strbuf_add(out, LISTED);
    else if (text_equal(key, "rules"))
        strbuf_add(out, speed_rules_names[speed_section_rules(section)]);
    else if (answer)
        add_default(&answer->scenario, key, out);
    return applies(section, key);
}

/* An ε that suits a shape is far too high for real base speeds, and the other way round. */
static void set_population(struct section *draft, const char *name)
{
    bool was_shape = speed_section_shape(draft) >= 0;
    speed_edit_population(draft, text_equal(name, LISTED) ? NULL : name);
    if (was_shape != (speed_section_shape(draft) >= 0)) {
        section_set(draft, "epsilon", NULL);
        section_set(draft, "sweep", NULL);
    }
}

static bool set(void *state, const char *key, const char *text, struct error *error)
{
    struct speed_pane *speed = state;
    struct section *draft = section_draft(pane_section(speed->pane));
    const char *value = *text ? text : NULL;
    if (text_equal(key, "population"))
        set_population(draft, text);
    else if (is_shape_field(key))
        speed_edit_shape(draft, key, value);
    else
        section_set(draft, key, value);
    char *what = xformat("set the scenario's %s", key);
    bool ok = speed_try_edit(speed, draft, what, error);
    free(what);
    return ok;
}

void speed_open_settings(void *state)
{
    struct speed_pane *speed = state;
    form_open(speed->pane->dialogs, &(struct form_spec){"Speed scenario", fields, get, set}, speed);
}
