#include "core/deck/sim/play/misses.h"

/* The kind that the question asks for, if that is all that it asks; else NO_KIND. */
static int wanted_kind(const struct rulebook *rules)
{
    const struct deck_node *test = rules->plan.ask.nodes.items;
    bool one_card = rules->has_board && rules->plan.ask.nodes.count == 1 &&
                    test->zone == ZONE_PLAY && test->least == 1 &&
                    __builtin_popcountll(test->groups) == 1;
    return one_card ? __builtin_ctzll(test->groups) : NO_KIND;
}

static int count(const struct board *board, enum place place, int kind)
{
    return kind == NO_KIND ? 0 : board->counts[place][kind];
}

static bool holds_stage_skipper(const struct board *board)
{
    const struct rulebook *rules = board->rules;
    ARRAY_EACH (use, rules->uses)
        if (rules->ops.items[use->first_op].code == OP_SKIP_STAGE &&
            count(board, PLACE_HAND, use->kind))
            return true;
    return false;
}

enum miss miss_reason(const struct board *board)
{
    const struct rulebook *rules = board->rules;
    int kind = wanted_kind(rules);
    if (kind == NO_KIND)
        return MISS_UNEXPLAINED;
    if (count(board, PLACE_PRIZES, kind) == rules->plan.sizes[kind])
        return MISS_PRIZED;
    bool held = count(board, PLACE_HAND, kind);
    if (deck_groups_have(rules->basics, kind))
        return held ? MISS_NO_ROOM : MISS_NOT_FOUND;

    /* A Basic under a new Stage 1 was there in time, too. */
    int from = rules->kinds[kind].from, base = rules->kinds[kind].base;
    bool one_step = count(board, PLACE_READY, from);
    if (!one_step && !count(board, PLACE_READY, base) && !count(board, PLACE_UNDER, base))
        return MISS_NO_START;
    if (one_step || (count(board, PLACE_READY, base) && holds_stage_skipper(board)))
        return MISS_NOT_FOUND;
    return held ? MISS_NO_STEP : MISS_NEITHER;
}

static const char *name_of(const struct rulebook *rules, int kind)
{
    ARRAY_EACH (card, rules->names)
        if (card->kind == kind)
            return card->name;
    return "earlier stage";
}

static char *describe_step(const struct rulebook *rules, int kind)
{
    struct strbuf text = {0};
    ARRAY_EACH (use, rules->uses)
        if (rules->ops.items[use->first_op].code == OP_SKIP_STAGE && !text.length)
            strbuf_add(&text, name_of(rules, use->kind));
    if (rules->kinds[kind].from != NO_KIND || !text.length)
        strbuf_addf(&text, "%s%s in time", text.length ? " or " : "",
                    name_of(rules, rules->kinds[kind].from));
    return strbuf_take(&text);
}

char *miss_describe(const struct rulebook *rules, enum miss reason)
{
    int kind = wanted_kind(rules);
    if (kind == NO_KIND || reason == MISS_UNEXPLAINED)
        return NULL;

    const struct kind *stages = &rules->kinds[kind];
    const char *name = name_of(rules, kind);
    if (reason == MISS_PRIZED)
        return xformat("Every %s was prized", name);
    if (reason == MISS_NO_ROOM)
        return xstrdup("The Bench was full");
    if (reason == MISS_NOT_FOUND)
        return xformat("No %s was found", name);
    if (reason == MISS_NO_START)
        return xformat("No %s in play a turn before",
                       name_of(rules, stages->base == NO_KIND ? stages->from : stages->base));

    char *step = describe_step(rules, kind);
    char *text =
        reason == MISS_NO_STEP ? xformat("No %s", step) : xformat("No %s, and no %s", name, step);
    free(step);
    return text;
}
