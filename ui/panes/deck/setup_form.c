/* The game, the hand and the mulligan. Each field is the row of the same name. */
#include "core/base/text.h"
#include "core/deck/model/plan.h"
#include "core/deck/rows/edit.h"
#include "ui/panes/deck/actions.h"
#include "ui/widgets/form.h"

static bool applies(const struct deck_setup *setup, const char *key)
{
    bool london = setup->game->mulligan == MULLIGAN_LONDON;
    if (text_equal(key, "method"))
        return setup->game->method_unpublished;
    if (text_equal(key, "keep"))
        return deck_game_has_keep_rule(setup->game);
    if (text_equal(key, "mulligans") || text_equal(key, "bottom"))
        return london && setup->keep && !deck_rule_is_karsten(setup->keep);
    return true;
}

static bool get_field(void *state, const char *key, struct strbuf *out)
{
    const struct saved_deck *saved = deck_ui_saved(state);
    const struct deck_setup *setup = &saved->deck.setup;
    if (text_equal(key, "game"))
        strbuf_add(out, setup->game->name);
    else if (text_equal(key, "method"))
        strbuf_add(out, deck_method_names[setup->method]);
    else if (text_equal(key, "hand"))
        strbuf_addf(out, "%d", setup->hand);
    else if (text_equal(key, "prizes"))
        strbuf_addf(out, "%d", setup->prizes);
    else if (text_equal(key, "mulligans"))
        strbuf_addf(out, "%d", setup->mulligans);
    else if (section_get(saved->section, key))
        strbuf_add(out, section_get(saved->section, key));
    return applies(setup, key);
}

/* A count may pass through a deck that cannot be dealt, which the pane will show. A rule may not.
 */
static bool check_setting(const struct section *draft, const char *key, struct error *error)
{
    struct saved_deck saved;
    struct problems problems = {0};
    struct deck_plan plan = {0};
    deck_read_draft(draft, &saved, &problems);
    bool ok = true;
    ARRAY_EACH (problem, problems)
        if (problem->severity == SEVERITY_ERROR && problem->row == section_find(draft, key, NULL))
            ok = FAIL(error, "%s", problem->message);
    if (text_equal(key, "keep"))
        replace_string(&saved.deck.setup.bottom, NULL);
    if (ok &&
        (text_equal(key, "keep") || text_equal(key, "bottom") || text_equal(key, "mulligans")))
        ok = deck_plan_make(&saved.deck, &(struct deck_question){0}, &plan, error);
    deck_plan_free(&plan);
    problems_free(&problems);
    saved_deck_free(&saved);
    return ok;
}

/* The form steps through the games in turn. Each step starts again from the deck as it was, so that
 * passing through a game neither drops a rule nor leaves its guesses behind. */
static void set_game(struct deck_ui *ui, const struct deck_game *game)
{
    const struct section *now = deck_ui_saved(ui)->section;
    if (now != ui->after_game) {
        section_release(ui->before_game);
        ui->before_game = section_retain(now);
    }
    struct section *draft = section_draft(ui->before_game);
    deck_edit_game(draft, game);
    pane_nudge(ui->pane, draft, "change the game");
    section_release(ui->after_game);
    ui->after_game = section_retain(pane_section(ui->pane));
}

static bool set_field(void *state, const char *key, const char *text, struct error *error)
{
    struct deck_ui *ui = state;
    const struct deck_game *game = text_equal(key, "game") ? deck_game_find(text, NULL) : NULL;
    if (game) {
        set_game(ui, game);
        return true;
    }
    struct section *draft = deck_ui_draft(ui);
    section_set(draft, key, *text ? text : NULL);
    if (text_equal(key, "keep") && deck_rule_is_karsten(text))
        section_remove_all(draft, "bottom");
    if (*text && !check_setting(draft, key, error)) {
        section_release(draft);
        return false;
    }
    pane_edit(ui->pane, draft, "set the deck's %s", key);
    return true;
}

static void complete_field(void *state, const char *key, const char *text,
                           struct completions *completions)
{
    if (!text_equal(key, "keep") && !text_equal(key, "bottom"))
        return;
    if (deck_ui_deck(state)->setup.game->mulligan == MULLIGAN_LONDON)
        completions_offer(completions, text, DECK_KARSTEN);
    deck_ui_complete_expression(state, text, completions);
}

void setup_open(void *state)
{
    struct deck_ui *ui = state;
    struct strbuf games = {0};
    for (int i = 0; i < DECK_GAME_COUNT; i++)
        strbuf_addf(&games, "%s%s", i ? "|" : "", deck_games[i].name);
    const struct form_field fields[] = {
        {"game", "Game", "It sets the hand, the prizes and the mulligan.", games.data},
        {"keep", "Keep a hand with",
         "Such as land >= 2 and land <= 5; or karsten, for Frank Karsten's policy. With no rule "
         "every hand is kept.",
         NULL},
        {"mulligans", "Most mulligans", "The hand after the last one is always kept.", NULL},
        {"bottom", "Bottom first",
         "Such as land > 3, Dragon; or karsten. Otherwise what the question misses least.", NULL},
        {"method", "Basic guarantee", "How Pocket does it is unpublished.",
         "redeal|basic-first|swap"},
        {"hand", "Opening hand", "Leave it empty for the game's own.", NULL},
        {"prizes", "Set aside", "Prizes, or Life. Leave it empty for the game's own.", NULL},
        {"size", "Fill up to",
         "Blanks make up this size, so that only the cards that matter "
         "need be listed.",
         NULL},
        {0},
    };
    form_complete_with(form_open(ui->pane->dialogs,
                                 &(struct form_spec){"Set-up", fields, get_field, set_field}, ui),
                       complete_field);
    strbuf_free(&games);
}
