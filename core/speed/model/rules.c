#include "core/speed/model/rules.h"

const char *const speed_rules_names[RULES_KINDS] = {"simple", "champions", "standard"};
const char *const speed_model_names[SPEED_MODELS] = {"nash", "players"};

static int neutral_stat(const struct speed_rules *rules, int base, int evs)
{
    return speed_stat_standard(base, rules->level, SPEED_MOST_IV, evs, NATURE_NEUTRAL);
}

int speed_rules_most_points(const struct speed_rules *rules, int base)
{
    if (rules->kind == RULES_SIMPLE)
        return rules->levels - 1;
    return speed_rules_points(rules, base, SPEED_MOST_EVS, true);
}

int speed_rules_stat(const struct speed_rules *rules, int base, int points,
                     enum speed_nature nature)
{
    if (rules->kind == RULES_SIMPLE)
        return base + points;
    if (rules->kind == RULES_CHAMPIONS)
        return speed_stat_champions(base, points, nature);
    return speed_with_nature(neutral_stat(rules, base, 0) + points, nature);
}

int speed_rules_paid(const struct speed_rules *rules, int points, enum speed_nature nature)
{
    return points + (nature == NATURE_PLUS ? rules->nature_cost : 0);
}

int speed_rules_amount(const struct speed_rules *rules, int base, int points)
{
    if (rules->kind != RULES_STANDARD)
        return points;
    /* The stat's formula, solved for EVs / 4 and rounded up. */
    int wanted = (neutral_stat(rules, base, 0) + points - 5) * 100;
    int steps = (wanted + rules->level - 1) / rules->level - 2 * base - SPEED_MOST_IV;
    return CLAMP(4 * steps, 0, SPEED_MOST_EVS);
}

int speed_rules_points(const struct speed_rules *rules, int base, int amount, bool in_evs)
{
    if (rules->kind != RULES_STANDARD)
        return in_evs ? speed_points_of_evs(amount) : amount;
    int evs = in_evs ? amount : speed_evs_of_points(amount);
    return neutral_stat(rules, base, evs) - neutral_stat(rules, base, 0);
}

const char *speed_rules_unit(const struct speed_rules *rules)
{
    return rules->kind == RULES_STANDARD ? "EVs" : "points";
}

void speed_rules_describe(const struct speed_rules *rules, struct strbuf *out)
{
    strbuf_addf(out, "%s rules", speed_rules_names[rules->kind]);
    if (rules->kind == RULES_STANDARD)
        strbuf_addf(out, " at level %d", rules->level);
    strbuf_addf(out, ", in %s", speed_rules_unit(rules));
}
