#include "core/deck/model/query.h"

#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/token.h"

struct parser {
    const struct deck *deck;
    struct deck_plan *plan;
    struct deck_formula *formula;
    const char *text;
    struct token token;  /* the next one */
    enum deck_zone zone; /* of a name that states none */
    int depth;
    struct error *error;
};

static const struct {
    const char *name;
    enum deck_zone zone;
} zones[] = {{"hand", ZONE_HAND}, {"prized", ZONE_PRIZED}, {"life", ZONE_PRIZED}};

static bool parse_expression(struct parser *parser);

/* Gives the error that was just set the column of `place`. */
static bool blame(const struct parser *parser, const char *place)
{
    if (parser->error) {
        error_set_typed(parser->error, parser->text);
        parser->error->column = 1;
        for (const char *at = parser->text; at < place; text_next(&at))
            parser->error->column++;
    }
    return false;
}

#define FAIL_HERE(parser, ...) \
    (error_set((parser)->error, 0, __VA_ARGS__), blame(parser, (parser)->token.start))

static bool expected(const struct parser *parser, const char *what)
{
    const struct token *token = &parser->token;
    if (token->kind == TOKEN_UNCLOSED)
        return FAIL_HERE(parser, "this quote is never closed");
    if (token->kind == TOKEN_END)
        return FAIL_HERE(parser, "expected %s at the end", what);
    return FAIL_HERE(parser, "expected %s before '%.*s'", what, (int)(token->end - token->start),
                     token->start);
}

static void advance(struct parser *parser)
{
    parser->token = token_read(parser->token.end);
}

static bool accept(struct parser *parser, enum token_kind kind)
{
    if (parser->token.kind != kind)
        return false;
    advance(parser);
    return true;
}

static bool close_bracket(struct parser *parser)
{
    return accept(parser, TOKEN_CLOSE) || expected(parser, "')'");
}

static bool is_call(struct token token, const char *function)
{
    size_t length = strlen(function);
    return token.kind == TOKEN_WORD && (size_t)(token.end - token.start) == length &&
           strncasecmp(token.start, function, length) == 0 &&
           token_read(token.end).kind == TOKEN_OPEN;
}

/* The zone whose bracket opens at the token; DECK_ZONES if none does. */
static enum deck_zone zone_called(struct token token)
{
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        if (is_call(token, zones[i].name))
            return zones[i].zone;
    return DECK_ZONES;
}

static bool open_zone(struct parser *parser, enum deck_zone zone)
{
    const struct deck_setup *setup = &parser->deck->setup;
    if (parser->zone != ZONE_SEEN && parser->zone != zone)
        return FAIL_HERE(parser, "only the %s can be counted here",
                         parser->zone == ZONE_HAND ? "hand" : setup->game->prize_name);
    if (zone == ZONE_PRIZED && setup->prizes == 0)
        return FAIL_HERE(parser, "no cards are set aside in this game");
    if (zone == ZONE_HAND && setup->underway)
        return FAIL_HERE(parser, "there is no opening hand in mid-game");
    advance(parser);
    advance(parser);
    return true;
}

/* Some words that name no card are a slip of grammar, and the nearest name would mislead. */
static void explain_unknown(const struct parser *parser, struct token first, const char *name)
{
    if (zone_called(first) != DECK_ZONES || is_call(first, "each"))
        error_set(parser->error, 0, "only cards and tags can stand here, not %s()", name);
    else if (parser->token.kind == TOKEN_OPEN)
        error_set(parser->error, 0, "\"%s\" is not one of each(), hand() and prized()", name);
    else if (name[strspn(name, "0123456789")] == ' ' ||
             (!name[strspn(name, "0123456789")] && parser->token.kind >= TOKEN_AT_LEAST))
        error_set(parser->error, 0,
                  "no card or tag is named \"%s\"; a count follows its name, as in land >= 2",
                  name);
}

static bool parse_name(struct parser *parser, bool *set)
{
    struct token first = parser->token;
    if (first.kind != TOKEN_WORD && first.kind != TOKEN_QUOTED)
        return expected(parser, "a card or a tag");
    struct strbuf name = {0};
    parser->token = token_whole_name(first);
    token_add_text(&parser->token, &name);
    advance(parser);

    bool ok = deck_select(parser->deck, strbuf_text(&name), set, parser->error);
    if (!ok && first.kind == TOKEN_WORD)
        explain_unknown(parser, first, name.data);
    strbuf_free(&name);
    return ok || blame(parser, first.start);
}

static bool parse_term(struct parser *parser, bool *set)
{
    do {
        if (!parse_name(parser, set))
            return false;
    } while (accept(parser, TOKEN_PLUS));
    return true;
}

static bool parse_count(struct parser *parser, bool *set, enum deck_zone *zone)
{
    *zone = DECK_ZONES;
    do {
        enum deck_zone called = zone_called(parser->token);
        enum deck_zone here = called == DECK_ZONES ? parser->zone : called;
        if (*zone != DECK_ZONES && *zone != here)
            return FAIL_HERE(parser, "+ cannot add cards from different places");
        *zone = here;
        if (called == DECK_ZONES
                ? !parse_name(parser, set)
                : !open_zone(parser, called) || !parse_term(parser, set) || !close_bracket(parser))
            return false;
    } while (accept(parser, TOKEN_PLUS));
    return true;
}

static bool parse_number(struct parser *parser, int *number)
{
    const struct token *token = &parser->token;
    if (token->kind != TOKEN_WORD)
        return expected(parser, "a number");
    char *text = xstrndup(token->start, (size_t)(token->end - token->start));
    bool ok = parse_int(text, 0, DECK_MOST_CARDS, number, parser->error);
    free(text);
    if (!ok)
        return blame(parser, token->start);
    advance(parser);
    return true;
}

static bool split(struct parser *parser, const bool *set)
{
    return deck_plan_split(parser->plan, parser->deck, set, parser->error) ||
           blame(parser, parser->token.start);
}

static int last_node(const struct parser *parser)
{
    return (int)parser->formula->nodes.count - 1;
}

static void add_comparison(struct deck_formula *formula, enum deck_zone zone, deck_groups groups,
                           enum token_kind comparison, int number)
{
    bool past = comparison == TOKEN_MORE || comparison == TOKEN_AT_MOST;
    int node = deck_formula_test(formula, zone, groups, number + past);
    if (comparison == TOKEN_EQUAL || comparison == TOKEN_UNEQUAL) {
        int no_more =
            deck_formula_not(formula, deck_formula_test(formula, zone, groups, number + 1));
        node = deck_formula_join(formula, NODE_AND, node, no_more);
    }
    if (comparison == TOKEN_FEWER || comparison == TOKEN_AT_MOST || comparison == TOKEN_UNEQUAL)
        deck_formula_not(formula, node);
}

static bool parse_comparison(struct parser *parser)
{
    bool *set = deck_new_set(parser->deck);
    enum deck_zone zone;
    enum token_kind comparison = TOKEN_AT_LEAST;
    int number = 1;
    bool ok = parse_count(parser, set, &zone) && split(parser, set);
    if (ok && parser->token.kind >= TOKEN_AT_LEAST) {
        comparison = parser->token.kind;
        advance(parser);
        ok = parse_number(parser, &number);
    }
    if (ok)
        add_comparison(parser->formula, zone, deck_plan_groups(parser->plan, set), comparison,
                       number);
    free(set);
    return ok;
}

/* Hall's theorem: every slot can have a card of its own if, and only if, every union of slots holds
 * as many cards as there are slots within it. Unions of slots that share no card add nothing. */
static void add_hall_tests(struct parser *parser, const deck_groups *slots, int count)
{
    ARRAY(deck_groups) unions = {0};
    ARRAY_PUSH(unions, 0);
    for (size_t next = 0; next < unions.count && last_node(parser) < DECK_MOST_NODES; next++) {
        deck_groups groups = unions.items[next];
        int within = 0;
        for (int i = 0; i < count; i++) {
            within += (slots[i] & ~groups) == 0;
            bool wanted = next == 0 || (slots[i] & groups);
            for (size_t known = 0; wanted && known < unions.count; known++)
                wanted = unions.items[known] != (groups | slots[i]);
            if (wanted)
                ARRAY_PUSH(unions, groups | slots[i]);
        }
        if (next == 0)
            continue;
        int test = deck_formula_test(parser->formula, parser->zone, groups, within);
        if (next > 1)
            deck_formula_join(parser->formula, NODE_AND, test - 1, test);
    }
    ARRAY_FREE(unions);
}

static bool parse_each(struct parser *parser)
{
    bool *sets[QUERY_MOST_SLOTS];
    deck_groups slots[QUERY_MOST_SLOTS];
    int count = 0;
    bool ok;
    advance(parser);
    do {
        advance(parser);
        if (count == QUERY_MOST_SLOTS) {
            ok = FAIL_HERE(parser, "each() takes at most %d slots", QUERY_MOST_SLOTS);
            break;
        }
        bool *set = sets[count++] = deck_new_set(parser->deck);
        ok = parse_term(parser, set) && split(parser, set);
    } while (ok && parser->token.kind == TOKEN_COMMA);
    for (int i = 0; i < count; i++) {
        slots[i] = deck_plan_groups(parser->plan, sets[i]);
        free(sets[i]);
    }
    if (ok)
        add_hall_tests(parser, slots, count);
    return ok && (accept(parser, TOKEN_CLOSE) || expected(parser, "',' or ')'"));
}

/* Tells hand(a + b), which is a count, from hand(a and b). */
static bool brackets_a_term(struct token function)
{
    struct token token = token_read(function.end);
    do
        token = token_read(token.end);
    while (token.kind == TOKEN_WORD || token.kind == TOKEN_QUOTED || token.kind == TOKEN_PLUS);
    return token.kind == TOKEN_CLOSE;
}

static bool parse_in_zone(struct parser *parser, enum deck_zone zone)
{
    enum deck_zone outer = parser->zone;
    if (!open_zone(parser, zone))
        return false;
    parser->zone = zone;
    bool ok = parse_expression(parser) && close_bracket(parser);
    parser->zone = outer;
    return ok;
}

static bool parse_factor(struct parser *parser)
{
    if (++parser->depth > QUERY_MOST_DEPTH)
        return FAIL_HERE(parser, "nested more than %d deep", QUERY_MOST_DEPTH);
    enum deck_zone zone = zone_called(parser->token);
    bool ok;
    if (accept(parser, TOKEN_NOT)) {
        ok = parse_factor(parser);
        if (ok)
            deck_formula_not(parser->formula, last_node(parser));
    } else if (accept(parser, TOKEN_OPEN)) {
        ok = parse_expression(parser) && close_bracket(parser);
    } else if (is_call(parser->token, "each")) {
        ok = parse_each(parser);
    } else if (zone != DECK_ZONES && !brackets_a_term(parser->token)) {
        ok = parse_in_zone(parser, zone);
    } else {
        ok = parse_comparison(parser);
    }
    parser->depth--;
    if (ok && last_node(parser) >= DECK_MOST_NODES)
        return FAIL_HERE(parser, "this takes more than %d steps to judge", DECK_MOST_NODES);
    return ok;
}

static bool parse_chain(struct parser *parser, enum token_kind word, enum deck_operator kind,
                        bool (*parse_operand)(struct parser *))
{
    if (!parse_operand(parser))
        return false;
    while (accept(parser, word)) {
        int left = last_node(parser);
        if (!parse_operand(parser))
            return false;
        deck_formula_join(parser->formula, kind, left, last_node(parser));
    }
    return true;
}

static bool parse_all(struct parser *parser)
{
    return parse_chain(parser, TOKEN_AND, NODE_AND, parse_factor);
}

static bool parse_expression(struct parser *parser)
{
    return parse_chain(parser, TOKEN_OR, NODE_OR, parse_all);
}

static bool begin(struct parser *parser, const struct deck *deck, const char *text,
                  struct error *error)
{
    *parser = (struct parser){.deck = deck, .text = text, .error = error};
    if (strlen(text) > QUERY_MOST_BYTES)
        return FAIL(error, "an expression may be at most %d bytes long", QUERY_MOST_BYTES);
    parser->token = token_read(text);
    return true;
}

static bool finish(struct parser *parser, const char *what_could_follow)
{
    if (parser->token.kind == TOKEN_CLOSE)
        return FAIL_HERE(parser, "this ')' closes nothing");
    return parser->token.kind == TOKEN_END || expected(parser, what_could_follow);
}

bool deck_query_parse(const struct deck *deck, const char *text, struct deck_plan *plan,
                      struct deck_formula *formula, struct error *error)
{
    struct parser parser;
    if (!begin(&parser, deck, text, error))
        return false;
    parser.plan = plan;
    parser.formula = formula;
    parser.zone = formula == &plan->keep ? ZONE_HAND : ZONE_SEEN;
    return parse_expression(&parser) && finish(&parser, "'and' or 'or'");
}

bool deck_query_check(const struct deck *deck, const char *text, struct error *error)
{
    struct deck_plan plan = deck_plan_new(deck, &(struct deck_timing){0});
    bool ok = deck_query_parse(deck, text, &plan, &plan.ask, error);
    deck_plan_free(&plan);
    return ok;
}

static bool parse_bottom_rule(struct parser *parser)
{
    bool *set = deck_new_set(parser->deck);
    int above = 0;
    bool ok = parse_term(parser, set) && split(parser, set) &&
              (!accept(parser, TOKEN_MORE) || parse_number(parser, &above));
    if (ok)
        ARRAY_PUSH(parser->plan->bottom_rules,
                   (struct deck_bottom_rule){deck_plan_groups(parser->plan, set), above});
    free(set);
    return ok;
}

bool deck_query_parse_bottom(const struct deck *deck, const char *text, struct deck_plan *plan,
                             struct error *error)
{
    struct parser parser;
    if (!begin(&parser, deck, text, error))
        return false;
    parser.plan = plan;
    do {
        if (!parse_bottom_rule(&parser))
            return false;
    } while (accept(&parser, TOKEN_COMMA));
    return finish(&parser, "'>' or ','");
}

bool deck_query_parse_term(const struct deck *deck, const char *text, bool *set,
                           struct error *error)
{
    struct parser parser;
    return begin(&parser, deck, text, error) && parse_term(&parser, set) && finish(&parser, "'+'");
}

bool deck_query_parse_count(const struct deck *deck, const char *text, bool *set,
                            enum deck_zone *zone, struct error *error)
{
    struct parser parser;
    return begin(&parser, deck, text, error) && parse_count(&parser, set, zone) &&
           finish(&parser, "'+'");
}
