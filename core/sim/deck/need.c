#include "core/sim/deck/need.h"

/* The gap of a test that no card can change any more. Thousands of them still add up in an int. */
enum { OUT_OF_REACH = 1 << 19 };

static struct need test_need(const struct deck_node *test, const struct deck_counts *counts,
                             bool wanted)
{
    int short_by = test->least - deck_groups_sum(test->groups, counts->in[test->zone]);
    int gap = MAX(wanted ? short_by : 1 - short_by, 0);
    if (test->zone != ZONE_SEEN)
        return (struct need){gap ? OUT_OF_REACH : 0, 0};
    return (struct need){MIN(gap, OUT_OF_REACH), gap && wanted ? test->groups : 0};
}

/* The need of a node to be `wanted`: both sides' gaps if it takes both, else the smaller. */
static struct need node_need(const struct deck_node *nodes, int index,
                             const struct deck_counts *counts, bool wanted)
{
    const struct deck_node *node = &nodes[index];
    if (node->kind == NODE_AT_LEAST)
        return test_need(node, counts, wanted);
    if (node->kind == NODE_NOT)
        return node_need(nodes, node->left, counts, !wanted);
    struct need left = node_need(nodes, node->left, counts, wanted);
    struct need right = node_need(nodes, node->right, counts, wanted);
    bool both = (node->kind == NODE_AND) == wanted;
    int gap = both ? MIN(left.gap + right.gap, OUT_OF_REACH) : MIN(left.gap, right.gap);
    return (struct need){gap, gap > 0 && gap < OUT_OF_REACH ? left.lacked | right.lacked : 0};
}

struct need need_measure(const struct card_table *table)
{
    const struct deck_formula *ask = &table->rules->plan.ask;
    if (ask->nodes.count == 0)
        return (struct need){0};
    return node_need(ask->nodes.items, (int)ask->nodes.count - 1, &table->counts, true);
}

int need_worth(struct card_table *table, const struct need *need, int group)
{
    const struct deck_rules *rules = table->rules;
    bool lacked = deck_groups_have(need->lacked, group);
    int gain = 0;
    if (lacked || (!rules->stays_won && deck_groups_have(rules->asked, group))) {
        table->counts.in[ZONE_SEEN][group]++;
        gain = need->gap - need_measure(table).gap;
        table->counts.in[ZONE_SEEN][group]--;
    }
    return 4 * gain + 2 * lacked + deck_groups_have(rules->playable, group);
}

static bool node_is_monotone(const struct deck_node *nodes, int index, bool wanted)
{
    const struct deck_node *node = &nodes[index];
    if (node->kind == NODE_AT_LEAST)
        return wanted || node->zone != ZONE_SEEN;
    if (node->kind == NODE_NOT)
        return node_is_monotone(nodes, node->left, !wanted);
    return node_is_monotone(nodes, node->left, wanted) &&
           node_is_monotone(nodes, node->right, wanted);
}

bool need_is_monotone(const struct deck_formula *formula)
{
    return formula->nodes.count == 0 ||
           node_is_monotone(formula->nodes.items, (int)formula->nodes.count - 1, true);
}
