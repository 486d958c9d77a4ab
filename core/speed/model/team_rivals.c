#include "core/speed/model/team_rivals.h"

static int by_speed(const void *left, const void *right)
{
    const struct team_rival *a = left, *b = right;
    if (a->speed != b->speed)
        return a->speed - b->speed;
    if (a->entry != b->entry)
        return a->entry < b->entry ? -1 : 1;
    return (a->share > b->share) - (a->share < b->share);
}

struct team_rivals team_rivals(const struct team *team, const struct speed_field *field)
{
    struct team_rivals rivals = {.trick_room = team->trick_room};
    ARRAY_EACH (opponent, *field) {
        struct speed_modifiers modifiers = team->theirs;
        modifiers.scarf |= opponent->scarf;
        int speed = speed_in_battle(opponent->stat, &modifiers);
        ARRAY_PUSH(rivals, (struct team_rival){speed, opponent->entry, opponent->share, 0});
        rivals.entry_count = MAX(rivals.entry_count, opponent->entry + 1);
    }
    if (rivals.count)
        qsort(rivals.items, rivals.count, sizeof *rivals.items, by_speed);
    for (size_t i = 1; i < rivals.count; i++)
        rivals.items[i].slower = rivals.items[i - 1].slower + rivals.items[i - 1].share;
    return rivals;
}

/* How many rivals are slower than `speed`. */
static size_t count_below(const struct team_rivals *rivals, int speed)
{
    size_t low = 0, high = rivals->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rivals->items[middle].speed < speed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The whole field is exactly 1, whatever its shares add up to in floating point. */
static double share_below(const struct team_rivals *rivals, int speed)
{
    size_t count = count_below(rivals, speed);
    return count < rivals->count ? MIN(rivals->items[count].slower, 1) : 1;
}

struct team_standing team_standing(const struct team_rivals *rivals, int speed)
{
    double below = share_below(rivals, speed), up_to = share_below(rivals, speed + 1);
    return (struct team_standing){rivals->trick_room ? 1 - up_to : below, up_to - below};
}

double team_chance(const struct team_rivals *rivals, int speed)
{
    struct team_standing standing = team_standing(rivals, speed);
    return standing.first + standing.tie / 2;
}

struct team_crowd team_crowd(const struct team_rivals *rivals, int low, int high)
{
    double *shares = xcalloc(rivals->entry_count, sizeof *shares);
    for (size_t i = count_below(rivals, low); i < rivals->count && rivals->items[i].speed <= high;
         i++)
        shares[rivals->items[i].entry] += rivals->items[i].share;
    struct team_crowd crowd = {0};
    while (crowd.count < TEAM_NAMED_RIVALS && rivals->count) {
        size_t best = 0;
        for (size_t entry = 1; entry < rivals->entry_count; entry++)
            best = shares[entry] > shares[best] ? entry : best;
        if (shares[best] <= 0)
            break;
        crowd.named[crowd.count].entry = best;
        crowd.named[crowd.count++].share = shares[best];
        shares[best] = 0;
    }
    free(shares);
    return crowd;
}
