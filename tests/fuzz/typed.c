/* What is typed into a prompt or a flag, which may be any bytes but zero. */
#include <math.h>

#include "core/base/limits.h"
#include "core/base/number.h"
#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/effect.h"
#include "core/deck/model/phrase.h"
#include "core/deck/model/query.h"
#include "core/deck/solve/keep.h"
#include "tests/fuzz/targets.h"

static bool formats_faithfully(mpq_srcptr value, struct error *broken)
{
    struct strbuf text = {0};
    mpq_t again;
    mpq_init(again);
    rational_format(value, &text);
    bool ok = text.length > LIMIT_DIGITS ||
              (parse_rational(text.data, again, NULL) && mpq_equal(value, again)) ||
              FAIL(broken, "%s does not read back", text.data);
    struct number number = number_exact(value);
    number_format_amount(&number, &text);
    bool chance = mpq_sgn(value) >= 0 && mpq_cmp_ui(value, 1, 1) <= 0;
    for (enum chance_style style = CHANCE_PERCENT; chance && style < CHANCE_STYLES; style++)
        number_format_chance(&number, style, &text);
    number_free(&number);
    mpq_clear(again);
    strbuf_free(&text);
    return ok;
}

bool fuzz_number(const char *bytes, size_t length, struct error *broken)
{
    (void)length;
    struct error error;
    bool ok = true;
    mpq_t value;
    mpq_init(value);
    for (enum decimal_mark mark = MARK_UNKNOWN; ok && mark <= MARK_COMMA; mark++)
        ok =
            !parse_rational_marked(bytes, mark, value, &error) || formats_faithfully(value, broken);
    if (parse_probability(bytes, value, &error) && fabs(mpq_get_d(value) - 0.5) > 0.5)
        ok = FAIL(broken, "a chance is not from 0 to 1");
    mpq_clear(value);
    double real;
    int64_t whole;
    struct range range;
    if (parse_real(bytes, &real, &error) && !isfinite(real))
        return FAIL(broken, "a real is not finite");
    if (parse_integer(bytes, -9, INT64_MAX, &whole, &error) && whole < -9)
        return FAIL(broken, "a whole number is out of its range");
    if (parse_range(bytes, (struct range){1, 999}, &range, &error) &&
        (range.first < 1 || range.first > range.last || range.last > 999))
        return FAIL(broken, "a range is out of its bounds");
    return ok;
}

static struct deck sample_deck(const struct deck_game *game)
{
    static const char *const cards[][2] = {
        {"Comfey", "basic"}, {"Sableye", "basic"},  {"Nest Ball", "ball"}, {"Poké Ball", "ball"},
        {"Forest", "land"},  {"Fire and Ice", "a"}, {"キュワワー", "b"},   {"89631139", "a"},
    };
    struct deck deck = deck_new(game);
    for (size_t i = 0; i < COUNT_OF(cards); i++)
        deck_card_add_tag(deck_add(&deck, cards[i][0], 4), cards[i][1]);
    deck.blanks = 28;
    return deck;
}

/* The lines are a question, its condition, a keep rule and a bottoming rule. */
bool fuzz_question(const char *bytes, size_t length, struct error *broken)
{
    char *copy = xstrdup(bytes), *rest = copy;
    struct deck deck = sample_deck(&deck_games[length % DECK_GAME_COUNT]);
    struct deck_question question = {.timing = {.moment = AT_TURN, .number = 2}};
    question.ask = strsep(&rest, "\n");
    question.given = strsep(&rest, "\n");
    replace_string(&deck.setup.keep, strsep(&rest, "\n"));
    replace_string(&deck.setup.bottom, rest);
    struct deck_plan plan;
    struct error error = {0};
    bool ok = deck_plan_make(&deck, &question, &plan, &error) ||
              (*error.message && error.column >= 0 && (size_t)error.column <= length + 1) ||
              FAIL(broken, "a mistake is at column %d: %s", error.column, error.message);
    struct deck_phrase phrase;
    deck_phrase_parse(&deck, question.ask, &phrase, &error);
    free(deck_hand_parse(&deck, question.ask, &error));

    deck_phrase_free(&phrase);
    deck_plan_free(&plan);
    deck_free(&deck);
    free(copy);
    return ok;
}

static bool effect_reads_back(const struct effect *effect, struct error *broken)
{
    struct strbuf text = {0};
    struct effect again;
    effect_format(effect, &text);
    bool ok = effect_parse(effect->card, text.data, &again, NULL);
    if (ok) {
        ok = again.step_count == effect->step_count && again.once == effect->once &&
             again.when == effect->when && text_equal(again.condition, effect->condition);
        for (int i = 0; ok && i < effect->step_count; i++) {
            const struct effect_step *was = &effect->steps[i], *is = &again.steps[i];
            ok = is->action == was->action && is->cards == was->cards && is->take == was->take &&
                 is->to == was->to && text_equal(is->term, was->term);
        }
        effect_free(&again);
    }
    ok = ok || FAIL(broken, "\"%s\" does not read back", text.data);
    strbuf_free(&text);
    return ok;
}

bool fuzz_effect(const char *bytes, size_t length, struct error *broken)
{
    (void)length;
    const char *text;
    struct error error;
    struct effect effect;
    char *name = effect_split_card(bytes, &text, &error);
    bool ok = true;
    if (name && effect_parse(name, text, &effect, &error)) {
        struct deck deck = sample_deck(&deck_games[0]);
        bool *set = deck_new_set(&deck);
        int card;
        ok = !effect_resolve(&effect, &deck, &card, set, &error) ||
             effect_reads_back(&effect, broken);
        free(set);
        deck_free(&deck);
        effect_free(&effect);
    }
    free(name);
    return ok;
}
