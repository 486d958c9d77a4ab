/* The state of the battle: each side's modifiers, Trick Room, and the target. */
#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/speed/rows/team_words.h"
#include "ui/panes/speed/state.h"
#include "ui/panes/speed/team_state.h"
#include "ui/widgets/form.h"

#define SWITCH "off|on"
#define STAGES "-6|-5|-4|-3|-2|-1|+0|+1|+2|+3|+4|+5|+6"

/* A key is the side's row, a space, and the word for the modifier. */
static const struct form_field fields[] = {
    {TEAM_TRICK_ROOM, "Trick Room", "The slower moves first.", SWITCH},
    {TEAM_OURS " tailwind", "Our Tailwind", "Doubles the speed of the whole team.", SWITCH},
    {TEAM_OURS " scarf", "Our Choice Scarf", "As if every member held one: ×1.5.", SWITCH},
    {TEAM_OURS " stage", "Our Speed stage", "+1 after Dragon Dance; -1 after Icy Wind.", STAGES},
    {TEAM_OURS " paralysis", "Our paralysis", "Halves the speed of the whole team.", SWITCH},
    {TEAM_OURS " ability", "Our ability", "Doubles it: Swift Swim, Chlorophyll, Unburden.", SWITCH},
    {TEAM_OURS " booster", "Our Booster", "×1.5: Protosynthesis or Quark Drive on Speed.", SWITCH},
    {TEAM_THEIRS " tailwind", "Their Tailwind", "Doubles the speed of the whole field.", SWITCH},
    {TEAM_THEIRS " scarf", "Their Choice Scarf",
     "As if every opponent held one. When off, those that the usage file shows still count.",
     SWITCH},
    {TEAM_THEIRS " stage", "Their Speed stage", "-1 after our Icy Wind.", STAGES},
    {TEAM_THEIRS " paralysis", "Their paralysis", "Halves the speed of the whole field.", SWITCH},
    {TEAM_THEIRS " ability", "Their ability", "As if every opponent's doubled its speed.", SWITCH},
    {TEAM_THEIRS " booster", "Their Booster", "As if every opponent had one on Speed: ×1.5.",
     SWITCH},
    {0},
};

static bool trick_room(const struct team_state *view)
{
    const char *text = section_get(pane_section(view->pane), TEAM_TRICK_ROOM);
    bool on;
    return text && parse_boolean(text, &on, NULL) && on;
}

void team_toggle_trick_room(void *state)
{
    const struct team_state *view = state;
    bool on = !trick_room(view);
    struct section *draft = section_draft(pane_section(view->pane));
    section_set(draft, TEAM_TRICK_ROOM, on ? "yes" : NULL);
    pane_edit(view->pane, draft, "turn Trick Room %s", on ? "on" : "off");
}

static const char *side_row(const char *key)
{
    return text_starts_with(key, TEAM_OURS) ? TEAM_OURS : TEAM_THEIRS;
}

/* A row with a mistake gives what stands before it. */
static struct speed_modifiers side_of(const struct team_state *view, const char *key)
{
    const char *text = section_get(pane_section(view->pane), side_row(key));
    struct speed_modifiers side;
    team_side_parse(text ? text : "", &side, NULL);
    return side;
}

static bool get_setting(void *state, const char *key, struct strbuf *out)
{
    struct speed_modifiers side = side_of(state, key);
    const char *word = strchr(key, ' ');
    const bool *flag = word ? team_side_flag(&side, word + 1) : NULL;
    if (word && !flag)
        strbuf_addf(out, "%+d", side.stage);
    else
        strbuf_add(out, (flag ? *flag : trick_room(state)) ? "on" : "off");
    return true;
}

static bool set_setting(void *state, const char *key, const char *text, struct error *error)
{
    (void)error; /* every value is picked from a list */
    const struct team_state *view = state;
    const char *word = strchr(key, ' ');
    if (!word) {
        team_toggle_trick_room(state);
        return true;
    }
    struct speed_modifiers side = side_of(view, key);
    bool *flag = team_side_flag(&side, word + 1);
    if (flag)
        *flag = text_equal(text, "on");
    else
        team_side_word(text, &side);
    struct section *draft = section_draft(pane_section(view->pane));
    team_set_side(draft, side_row(key), &side);
    pane_edit(view->pane, draft, "set %s%s", text_starts_with(key, TEAM_OURS) ? "our" : "their",
              word);
    return true;
}

void team_set_battle(void *state)
{
    const struct team_state *view = state;
    form_open(view->pane->dialogs,
              &(struct form_spec){"The battle", fields, get_setting, set_setting}, state);
}

/* Without an analysis there is nothing to check the text against, and the next one will. */
static bool describe_target(const struct team_state *view, const char *text, struct strbuf *out,
                            struct error *error)
{
    const struct team_analysis *analysis = team_shown(view);
    struct team_target target;
    if (!*text || !analysis)
        return true;
    if (!team_target_parse(text, &analysis->team, &analysis->scenario->population,
                           &analysis->scenario->rules, &target, error))
        return false;
    if (out)
        strbuf_addf(out, "speed %d, %s", target.speed, target.description);
    free(target.description);
    return true;
}

static void preview_target(void *state, const char *text, struct strbuf *out)
{
    describe_target(state, text, out, NULL);
}

static bool accept_target(void *state, const char *text, struct error *error)
{
    const struct team_state *view = state;
    if (!describe_target(view, text, NULL, error))
        return false;
    struct section *draft = section_draft(pane_section(view->pane));
    section_set(draft, TEAM_TARGET, *text ? text : NULL);
    pane_edit(view->pane, draft, "%s the target", *text ? "set" : "clear");
    return true;
}

void team_ask_target(void *state)
{
    const struct team_state *view = state;
    prompt_open(
        view->pane->dialogs,
        &(struct prompt_spec){
            .label = "Beat or stay under",
            .text = section_get(pane_section(view->pane), TEAM_TARGET),
            .hint = "Garchomp · Adamant Garchomp 20 scarf +1 · Torkoal min · my Incineroar · 169",
            .accept = accept_target,
            .complete = speed_complete_species,
            .preview = preview_target},
        state);
}
