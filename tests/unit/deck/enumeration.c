/* Random questions about small decks, against playing out every deal card by card. Questions are
 * built here as trees and only printed for the parser, so nothing is shared with the engine. */
#include "core/deck/model/exact.h"
#include "tests/unit/deck/support.h"

enum { NAMES = 4, TAGS = 3, BASIC = NAMES, CASES = 700 };

static const char *const words[] = {"A", "B", "C", "D", "basic", "x", "y"};
static const char *const signs[] = {">=", ">", "=", "!=", "<=", "<"};

/* Sets of cards are bits. */
struct places {
    unsigned seen, hand, prized;
};

struct clause {
    enum { COMPARE, EACH, NOT, AND, OR } kind;
    int zone, sign, number, slot_count;
    unsigned slots[3];
    const struct clause *left, *right;
};

struct table_top {
    uint64_t random;
    const char *game;
    int size, hand, prizes, draws, mulligans, method, bottom_above;
    unsigned named[NAMES + TAGS], in_keep, bottom_first;
    const struct clause *ask, *given, *keep;
};

struct chances {
    double hits, given;
};

static int count(unsigned cards)
{
    return __builtin_popcount(cards);
}

static int roll(struct table_top *top, int below)
{
    return (int)test_random(&top->random, (unsigned)below);
}

static unsigned random_term(struct table_top *top, struct strbuf *text)
{
    unsigned cards = 0;
    for (int left = 1 + (roll(top, 4) == 0); left > 0; left--) {
        int word = roll(top, NAMES + TAGS);
        cards |= top->named[word];
        strbuf_addf(text, "%s%s", words[word], left > 1 ? " + " : "");
    }
    top->in_keep |= cards;
    return cards;
}

static const struct clause *random_clause(struct table_top *top, int depth, int zones,
                                          struct strbuf *text)
{
    static const char *const openers[] = {"", "hand(", "prized("};
    struct clause *clause = sandbox_keep(xcalloc(1, sizeof *clause));
    clause->kind = depth ? roll(top, 5) : roll(top, 4) == 0;
    if (clause->kind >= NOT) {
        strbuf_add(text, clause->kind == NOT ? "not (" : "(");
        clause->left = random_clause(top, depth - 1, zones, text);
        if (clause->kind != NOT) {
            strbuf_add(text, clause->kind == AND ? " and " : " or ");
            clause->right = random_clause(top, depth - 1, zones, text);
        }
        strbuf_add(text, ")");
        return clause;
    }
    clause->zone = roll(top, 2) ? 0 : roll(top, zones);
    clause->slot_count = clause->kind == EACH ? 2 + roll(top, 2) : 1;
    strbuf_addf(text, "%s%s", openers[clause->zone], clause->kind == EACH ? "each(" : "");
    for (int i = 0; i < clause->slot_count; i++) {
        strbuf_add(text, i ? ", " : "");
        clause->slots[i] = random_term(top, text);
    }
    strbuf_add_repeated(text, ")", (clause->kind == EACH) + (clause->zone > 0));
    clause->number = 1;
    if (clause->kind == COMPARE && roll(top, 2)) {
        clause->sign = roll(top, (int)COUNT_OF(signs));
        clause->number = roll(top, 3);
        strbuf_addf(text, " %s %d", signs[clause->sign], clause->number);
    }
    return clause;
}

static bool can_fill(const unsigned *slots, int slot_count, unsigned cards)
{
    for (unsigned rest = slot_count ? cards & slots[0] : 0; rest; rest &= rest - 1)
        if (can_fill(slots + 1, slot_count - 1, cards & ~(rest & -rest)))
            return true;
    return slot_count == 0;
}

static bool holds(const struct clause *clause, struct places places)
{
    if (!clause)
        return true;
    if (clause->kind >= NOT) {
        bool left = holds(clause->left, places), right = holds(clause->right, places);
        return clause->kind == NOT ? !left : clause->kind == AND ? left && right : left || right;
    }
    unsigned cards = (unsigned[]){places.seen, places.hand, places.prized}[clause->zone];
    if (clause->kind == EACH)
        return can_fill(clause->slots, clause->slot_count, cards);
    int have = count(cards & clause->slots[0]), want = clause->number;
    return (bool[]){have >= want, have > want,  have == want,
                    have != want, have <= want, have < want}[clause->sign];
}

/* Declares `each` as every set of `size` cards within `pack`. */
#define EACH_SET(each, pack, size)                                          \
    for (unsigned(each) = (pack), each##_more = 1; each##_more;             \
         each##_more = (each) != 0, (each) = ((each)-1) & (unsigned)(pack)) \
        if (count(each) == (size))

struct mean {
    struct chances sum;
    int count;
};

static void add(struct mean *mean, struct chances chances)
{
    mean->sum.hits += chances.hits;
    mean->sum.given += chances.given;
    mean->count++;
}

static struct chances mean_of(struct mean mean)
{
    return (struct chances){mean.sum.hits / mean.count, mean.sum.given / mean.count};
}

static unsigned all_but(const struct table_top *top, unsigned cards)
{
    return ((1U << top->size) - 1) & ~cards;
}

static struct chances play_on(const struct table_top *top, unsigned hand, unsigned bottomed)
{
    struct mean mean = {0};
    EACH_SET(prized, all_but(top, hand | bottomed), top->prizes)
    EACH_SET(drawn, all_but(top, hand | bottomed | prized), top->draws)
    {
        struct places places = {hand | drawn, hand, prized};
        bool given = holds(top->given, places);
        add(&mean, (struct chances){given && holds(top->ask, places), given});
    }
    return mean_of(mean);
}

static struct chances bottom_best(const struct table_top *top, unsigned hand, unsigned bottomed,
                                  int cards)
{
    if (cards == 0)
        return play_on(top, hand, bottomed);
    bool ruled = count(hand & top->bottom_first) > top->bottom_above;
    struct chances best = {-1, -1};
    EACH_SET(card, ruled ? hand & top->bottom_first : hand, 1)
    {
        struct chances these = bottom_best(top, hand & ~card, bottomed | card, cards - 1);
        if (these.hits > best.hits || (these.hits == best.hits && these.given > best.given))
            best = these;
    }
    return best;
}

static bool plays(const struct table_top *top, const char *game)
{
    return strcmp(top->game, game) == 0;
}

static struct chances repair_hand(const struct table_top *top, unsigned hand)
{
    struct mean mean = {0};
    if (plays(top, "lorcana")) {
        EACH_SET(refill, all_but(top, hand), count(hand & ~top->in_keep))
        add(&mean, play_on(top, (hand & top->in_keep) | refill, 0));
    } else {
        EACH_SET(out, hand, 1)
        EACH_SET(in, top->named[BASIC], 1)
        add(&mean, play_on(top, (hand & ~out) | in, 0));
    }
    return mean_of(mean);
}

static struct chances deal(const struct table_top *top, int taken)
{
    bool forced = plays(top, "pokemon") || plays(top, "pocket");
    bool first_is_free = plays(top, "commander") || plays(top, "brawl");
    int cost = plays(top, "magic") ? taken : first_is_free ? MAX(taken - 1, 0) : 0;
    bool again = top->keep && !plays(top, "lorcana") && taken < top->mulligans;
    struct chances later = again ? deal(top, taken + 1) : (struct chances){0};
    struct mean mean = {0};
    if (top->method == BASIC_FIRST) {
        EACH_SET(first, top->named[BASIC], 1)
        EACH_SET(rest, all_but(top, first), top->hand - 1)
        add(&mean, play_on(top, first | rest, 0));
        return mean_of(mean);
    }
    EACH_SET(hand, all_but(top, 0), top->hand)
    {
        if (forced ? (hand & top->named[BASIC]) != 0
                   : taken == top->mulligans || holds(top->keep, (struct places){hand, hand, 0}))
            add(&mean, bottom_best(top, hand, 0, cost));
        else if (again)
            add(&mean, later);
        else if (!forced || top->method == BASIC_SWAP)
            add(&mean, repair_hand(top, hand));
    }
    return mean_of(mean);
}

static void random_cards(struct table_top *top, struct strbuf *rows)
{
    for (int name = 0; name < NAMES; name++) {
        int copies = 1 + roll(top, 2);
        top->named[name] = ((1U << copies) - 1) << top->size;
        top->size += copies;
        strbuf_addf(rows, "card = %s | copies %d", words[name], copies);
        for (int tag = NAMES; tag < NAMES + TAGS; tag++)
            if (tag - NAMES == name || roll(top, 3) == 0) {
                top->named[tag] |= top->named[name];
                strbuf_addf(rows, " | tag %s", words[tag]);
            }
        strbuf_add(rows, "\n");
    }
    top->size = MAX(top->size, 7) + roll(top, 2);
}

static void random_setup(struct table_top *top, const struct deck_game *game, struct strbuf *rows)
{
    top->game = game->name;
    top->hand = 2 + roll(top, 2);
    top->prizes = roll(top, 3);
    top->draws = roll(top, 3);
    top->method = game->method_unpublished ? roll(top, BASIC_METHODS) : BASIC_REDEAL;
    top->mulligans = game->mulligan == MULLIGAN_LONDON ? 1 + roll(top, 2) : 1;
    strbuf_addf(rows, "game = %s\nsize = %d\nhand = %d\nprizes = %d\nmethod = %s\nmulligans = %d\n",
                game->name, top->size, top->hand, top->prizes, deck_method_names[top->method],
                top->mulligans);
    if (game->mulligan == MULLIGAN_LONDON && roll(top, 2)) {
        strbuf_add(rows, "bottom = ");
        top->bottom_first = random_term(top, rows);
        top->bottom_above = roll(top, 2);
        strbuf_addf(rows, " > %d\n", top->bottom_above);
    }
    if (deck_game_has_keep_rule(game) && roll(top, 8)) {
        strbuf_add(rows, "keep = ");
        top->in_keep = 0;
        top->keep = random_clause(top, 1, 2, rows);
        strbuf_add(rows, "\n");
    }
}

/* Returns whether the answer is neither impossible nor certain. */
static bool check_case(uint64_t seed)
{
    struct table_top top = {.random = seed};
    struct strbuf rows = {0}, ask = {0}, given = {0};
    random_cards(&top, &rows);
    random_setup(&top, &deck_games[seed % DECK_GAME_COUNT], &rows);
    unsigned in_keep = top.in_keep;
    top.ask = random_clause(&top, 2, 2 + (top.prizes > 0), &ask);
    if (roll(&top, 3) == 0)
        top.given = random_clause(&top, 1, 2 + (top.prizes > 0), &given);
    top.in_keep = in_keep;
    struct deck_question question = {.ask = sandbox_keep(ask.data),
                                     sandbox_keep(given.data),
                                     {.moment = AT_DRAW, .number = top.draws}};
    struct deck_plan *plan = plan_of(section_of("%s", (char *)sandbox_keep(rows.data)), question);

    struct chances expected = deal(&top, 0);
    struct deck_budget budget = {DECK_BUDGET, NULL};
    mpq_t chance;
    mpq_init(chance);
    bool solved = deck_exact(plan, &budget, chance, NULL);
    double actual = rational_to_double(chance);
    mpq_clear(chance);
    double miss = solved ? actual * expected.given - expected.hits : 0;
    if (solved != (expected.given > 0) || miss * miss > 1e-24)
        FAIL_TEST("%s ask %s, given %s, %d draws: %g, not %g / %g", rows.data, ask.data,
                  strbuf_text(&given), top.draws, actual, expected.hits, expected.given);
    return actual > 0 && actual < 1;
}

TEST(random_questions_match_every_deal_played_out)
{
    int telling = 0;
    for (uint64_t seed = 1; seed <= CASES; seed++)
        telling += check_case(seed);
    assert_true(telling > CASES / 2);
}
