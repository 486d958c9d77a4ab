/* Changing the spread of the member under the cursor. */
#include "core/base/text.h"
#include "core/speed/model/nature.h"
#include "core/speed/rows/team_words.h"
#include "ui/panes/speed/team_state.h"
#include "ui/widgets/menu.h"
#include "ui/widgets/prompt.h"

/* The member under the cursor as the document has it now, which may be ahead of the analysis. It
 * borrows its names from that. */
static bool chosen_member(const struct team_state *view, struct team_member *member,
                          struct error *error)
{
    const struct team_line *line = team_chosen(view);
    if (!line)
        return FAIL(error, "there is no member here yet: paste a team");
    const struct section *section = pane_section(view->pane);
    *member = *line->runner.member;
    member->row = team_find_slot(section, member->slot);

    if (member->row < 0 || !text_equal(section->rows.items[member->row]->value, member->name))
        return FAIL(error, "the team has just changed: try again");
    return team_read_spread(section->rows.items[member->row], &team_shown(view)->scenario->rules,
                            member, error);
}

static bool require_member(const struct team_state *view, struct team_member *member)
{
    struct error error;
    if (chosen_member(view, member, &error))
        return true;
    pane_refuse(view->pane, "%s", error.message);
    return false;
}

static void apply(const struct team_state *view, const struct team_member *member,
                  struct team_spread spread, int nature, bool nudge)
{
    struct section *draft = section_draft(pane_section(view->pane));
    team_set_spread(draft, member, spread, nature);
    (nudge ? pane_nudge : pane_edit)(view->pane, draft, "set the Speed of %s", member->name);
    int over = team_overspend(member, spread);
    if (over)
        pane_say(view->pane, SEVERITY_WARNING,
                 "%s is now %d over its total of %s: take that from another stat", member->name,
                 over, team_unit(member));
}

static void nudge(const struct team_state *view, int direction)
{
    struct team_member member;
    if (!require_member(view, &member))
        return;
    struct team_runner runner = {&member, team_chosen(view)->runner.base, {0}};
    struct team_rung rung;
    if (team_nearest_rung(&runner, member.spread.nature, team_speed(&runner, member.spread),
                          direction, &rung))
        apply(view, &member, rung.spread, nature_retuned(member.nature, rung.spread.nature), true);
    else
        pane_say(view->pane, SEVERITY_NOTE,
                 "%s is as %s as this nature allows; E changes the nature", member.name,
                 direction > 0 ? "fast" : "slow");
}

void team_invest_more(void *state)
{
    nudge(state, 1);
}

void team_invest_less(void *state)
{
    nudge(state, -1);
}

static bool accept_spread(void *state, const char *text, struct error *error)
{
    struct team_member member;
    struct team_spread spread;
    int nature;
    if (!chosen_member(state, &member, error) ||
        !team_spread_parse(text, &member, &spread, &nature, error))
        return false;
    apply(state, &member, spread, nature, false);
    return true;
}

void team_type_spread(void *state)
{
    const struct team_state *view = state;
    struct team_member member;
    if (!require_member(view, &member))
        return;
    struct strbuf text = {0};
    team_spread_format(&member, member.spread, &text);
    char *label = xformat("Speed %s of %s", team_unit(&member), member.name);
    const char *hint = member.in_evs ? "such as 252 Jolly, 108, 0 Brave iv 0, max or min"
                                     : "such as 32 Jolly, 14, 0 Brave, max or min";
    prompt_open(view->pane->dialogs,
                &(struct prompt_spec){
                    .label = label, .text = text.data, .hint = hint, .accept = accept_spread},
                state);
    free(label);
    strbuf_free(&text);
}

static void take_offer(void *state, size_t index)
{
    const struct team_state *view = state;
    struct team_member member;
    if (index == view->offered.count) {
        team_type_spread(state);
    } else if (require_member(view, &member)) {
        struct team_spread spread = view->offered.items[index].rung.spread;
        apply(view, &member, spread, nature_retuned(member.nature, spread.nature), false);
    }
}

void team_choose_spread(void *state)
{
    struct team_state *view = state;
    struct team_member member;
    if (!require_member(view, &member))
        return;
    team_options_free(&view->offered);
    view->offered = team_options(team_shown(view), team_chosen(view));
    for (size_t i = view->offered.count; i-- > 0;) {
        if (!view->offered.items[i].possible) {
            free(view->offered.items[i].reason);
            ARRAY_REMOVE(view->offered, i);
        }
    }
    if (!view->offered.count) {
        team_type_spread(state);
        return;
    }
    struct strbuf text = {0};
    strbuf_addf(&text, "Speed of %s", team_chosen(view)->name);
    struct menu *menu = menu_open(view->pane->dialogs, text.data, take_offer, view);
    ARRAY_EACH (option, view->offered) {
        strbuf_truncate(&text, 0);
        team_spread_format(&member, option->rung.spread, &text);
        strbuf_addf(&text, " → %d", option->rung.speed);
        menu_add(menu, text.data, option->reason);
    }
    menu_add(menu, "Another…", "type the investment and the nature");
    strbuf_free(&text);
}
