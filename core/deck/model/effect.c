#include "core/deck/model/effect.h"

#include <ctype.h>
#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/query.h"
#include "core/language/token.h"

enum option { ONCE = EFFECT_ACTIONS, SUPPORTER, FIRST_TURN, TO_PLAY, DISCARD_REST, KEYWORDS };

const char *const effect_keywords[] = {
    [EFFECT_DRAW] = "draw",
    [EFFECT_SEARCH] = "search",
    [EFFECT_DIG] = "dig",
    [EFFECT_DISCARD_DRAW] = "discard-draw",
    [EFFECT_SHUFFLE_DRAW] = "shuffle-draw",
    [ONCE] = "once",
    [SUPPORTER] = TAG_SUPPORTER,
    [FIRST_TURN] = "first-turn",
    [TO_PLAY] = "to-play",
    [DISCARD_REST] = "discard-rest",
    [KEYWORDS] = NULL,
};

static const char spaces[] = " \t";

bool effect_is_keyword(const char *word)
{
    int keyword;
    return parse_choice(word, effect_keywords, KEYWORDS, &keyword, NULL);
}

void effect_clauses(const char *text, struct strings *clauses)
{
    for (struct token token = {.kind = TOKEN_COMMA, .end = text}; token.kind != TOKEN_END;) {
        const char *start = token.end;
        do
            token = token_read(token.end);
        while (token.kind != TOKEN_COMMA && token.kind != TOKEN_END);
        char *clause = xstrndup(start, (size_t)(token.start - start));
        if (*text_trim(clause))
            strings_add(clauses, text_trim(clause));
        free(clause);
    }
}

/* Returns the next word, which the caller frees, and steps past it and the spaces after it. */
static char *take_word(const char **cursor)
{
    const char *start = *cursor + strspn(*cursor, spaces);
    size_t length = strcspn(start, spaces);
    *cursor = start + length + strspn(start + length, spaces);
    return xstrndup(start, length);
}

static bool take_count(const char **cursor, const char *after, int *count, struct error *error)
{
    char *word = take_word(cursor);
    bool ok = *word ? parse_int(word, 1, EFFECT_MOST_CARDS, count, error) ||
                          FAIL_WITHIN(error, 0, "%s", after)
                    : FAIL(error, "%s needs a number of cards, as in \"%s 2\"", after, after);
    free(word);
    return ok;
}

/* In a .ydk list the names are long numbers, so only a short one is taken for a count. */
static bool starts_with_count(const char *text)
{
    char *word = take_word(&text);
    int count;
    bool is_count = parse_int(word, -9999, 9999, &count, NULL);
    free(word);
    return is_count;
}

static bool skip_word(const char **cursor, const char *wanted)
{
    const char *after = *cursor;
    char *word = take_word(&after);
    bool found = strcasecmp(word, wanted) == 0;
    if (found)
        *cursor = after;
    free(word);
    return found;
}

static bool read_action(struct effect *effect, const char *rest, struct error *error)
{
    const char *name = effect_keywords[effect->action];
    if (effect->action != EFFECT_SEARCH && !take_count(&rest, name, &effect->cards, error))
        return false;
    if (effect->action != EFFECT_SEARCH && effect->action != EFFECT_DIG)
        return !*rest ||
               FAIL(error, "\"%s\" cannot follow %s %d; an option needs a comma before it", rest,
                    name, effect->cards);
    effect->take = 1;
    bool digs = effect->action == EFFECT_DIG;
    if ((digs ? skip_word(&rest, "take") : starts_with_count(rest)) &&
        !take_count(&rest, digs ? "take" : name, &effect->take, error))
        return false;
    if (digs && effect->take > effect->cards)
        return FAIL(error, "dig %d cannot take %d cards", effect->cards, effect->take);
    effect->term = *rest ? xstrdup(rest) : NULL;
    return true;
}

static bool read_option(struct effect *effect, enum option option, const char *rest,
                        struct error *error)
{
    const char *name = effect_keywords[option];
    if (option == ONCE) {
        bool alone = !*rest || text_same_name(rest, "a turn") || text_same_name(rest, "per turn");
        replace_string(&effect->group, alone ? NULL : rest);
    } else if (*rest) {
        return FAIL(error, "\"%s\" cannot follow %s", rest, name);
    } else if (option == SUPPORTER) {
        replace_string(&effect->group, TAG_SUPPORTER);
    } else if (option == TO_PLAY && !effect->take) {
        return FAIL(error, "%s goes only with search and dig", name);
    } else if (option == DISCARD_REST && effect->action != EFFECT_DIG) {
        return FAIL(error, "%s goes only with dig", name);
    }
    effect->once |= option == ONCE || option == SUPPORTER;
    effect->first_turn |= option == FIRST_TURN;
    effect->to_play |= option == TO_PLAY;
    effect->discard_rest |= option == DISCARD_REST;
    return true;
}

static bool read_clause(struct effect *effect, const char *clause, bool first, struct error *error)
{
    char *word = take_word(&clause);
    int index;
    bool ok;
    if (first) {
        ok = parse_choice(word, effect_keywords, EFFECT_ACTIONS, &index, error);
        effect->action = ok ? (enum effect_action)index : EFFECT_DRAW;
        ok = ok && read_action(effect, clause, error);
    } else {
        ok = parse_choice(word, effect_keywords + ONCE, KEYWORDS - ONCE, &index, error) &&
             read_option(effect, (enum option)(ONCE + index), clause, error);
    }
    free(word);
    return ok;
}

bool effect_parse(const char *card, const char *text, struct effect *effect, struct error *error)
{
    *effect = (struct effect){.card = xstrdup(card)};
    struct strings clauses = {0};
    effect_clauses(text, &clauses);
    bool ok = clauses.count > 0 || FAIL(error, "an effect needs an action, such as \"draw 2\"");
    for (size_t i = 0; ok && i < clauses.count; i++)
        ok = read_clause(effect, clauses.items[i], i == 0, error);
    strings_free(&clauses);
    if (!ok)
        effect_free(effect);
    return ok;
}

char *effect_split_card(const char *both, const char **text, struct error *error)
{
    const char *split = strrchr(both, ':');
    for (const char *colon = strchr(both, ':'); colon && colon < split;
         colon = strchr(colon + 1, ':')) {
        const char *rest = colon + 1;
        char *word = take_word(&rest);
        if (effect_is_keyword(word))
            split = colon;
        free(word);
    }
    if (!split) {
        error_set(error, 0, "\"%s\" should read CARD: EFFECT, as in \"Pot: draw 2\"", both);
        return NULL;
    }
    *text = split + 1;
    char *name = xstrndup(both, (size_t)(split - both));
    replace_string(&name, text_trim(name));
    return name;
}

void effect_free(struct effect *effect)
{
    free(effect->card);
    free(effect->term);
    free(effect->group);
    *effect = (struct effect){0};
}

void effects_free(struct effects *effects)
{
    ARRAY_EACH (effect, *effects)
        effect_free(effect);
    ARRAY_FREE(*effects);
}

void effect_format(const struct effect *effect, struct strbuf *out)
{
    strbuf_add(out, effect_keywords[effect->action]);
    if (effect->cards)
        strbuf_addf(out, " %d", effect->cards);
    if (effect->take > 1 || (effect->term && isdigit((unsigned char)*effect->term)))
        strbuf_addf(out, effect->action == EFFECT_DIG ? " take %d" : " %d", effect->take);
    if (effect->term)
        strbuf_addf(out, " %s", effect->term);
    if (effect->group && text_same_name(effect->group, TAG_SUPPORTER))
        strbuf_add(out, ", " TAG_SUPPORTER);
    else if (effect->once)
        strbuf_addf(out, ", once%s%s", effect->group ? " " : "",
                    effect->group ? effect->group : "");
    const bool flags[] = {effect->first_turn, effect->to_play, effect->discard_rest};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i])
            strbuf_addf(out, ", %s", effect_keywords[FIRST_TURN + i]);
}

static bool find_card(const struct deck *deck, const char *name, int *card, struct error *error)
{
    *card = deck_find(deck, name);
    if (*card >= 0)
        return true;
    bool *set = deck_new_set(deck);
    if (deck_select(deck, name, set, error))
        error_set(error, 0, "\"%s\" is a tag, and an effect belongs to one card", name);
    free(set);
    return false;
}

bool effect_resolve(const struct effect *effect, const struct deck *deck, int *card, bool *set,
                    struct error *error)
{
    return find_card(deck, effect->card, card, error) &&
           (!effect->term || deck_query_parse_term(deck, effect->term, set, error));
}

const char *effect_group(const struct effect *effect, const struct deck *deck)
{
    int card = deck_find(deck, effect->card);
    bool tagged = card >= 0 && deck_card_has_tag(&deck->cards.items[card], TAG_SUPPORTER);
    return !effect->group && tagged ? TAG_SUPPORTER : effect->group;
}

static bool is_in_deck(const struct effect *effect, const struct deck *deck)
{
    int card = deck_find(deck, effect->card);
    return card >= 0 && deck->cards.items[card].copies > 0;
}

bool effects_apply(const struct effects *effects, const struct deck *deck,
                   const struct deck_plan *plan)
{
    deck_groups seen =
        deck_formula_groups(&plan->ask, ZONE_SEEN) | deck_formula_groups(&plan->given, ZONE_SEEN);
    if (!effects || !seen || plan->timing.moment == AT_OPENING_HAND)
        return false;
    ARRAY_EACH (effect, *effects)
        if (is_in_deck(effect, deck))
            return true;
    return false;
}

void effects_describe(const struct effects *effects, const struct deck *deck, struct strbuf *out)
{
    const char *separator = "effects are played in this order: ";
    ARRAY_EACH (effect, *effects) {
        if (!is_in_deck(effect, deck))
            continue;
        strbuf_addf(out, "%s%s (", separator, effect->card);
        effect_format(effect, out);
        if (!effect->group && effect_group(effect, deck))
            strbuf_add(out, ", " TAG_SUPPORTER);
        strbuf_add_char(out, ')');
        separator = "; ";
    }
}
