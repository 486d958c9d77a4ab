#include "core/speed/report/charts.h"
#include "core/speed/report/class_table.h"
#include "core/speed/report/data.h"
#include "core/speed/report/reports.h"
#include "core/speed/report/words.h"

enum side { SLOWER, SAME, FASTER, SIDES };

/* Of the mean investment of the classes on one side of the newcomer, by their shares before. */
struct change {
    double share, sum;
};

static enum side side_of(const struct speed_shift *shift, const struct speed_class *class)
{
    const struct speed_game *game = &shift->game_after;
    int speed = game->options.items[class->first].speed;
    int newcomer = game->options.items[game->classes.items[shift->newcomer].first].speed;
    return speed < newcomer ? SLOWER : speed > newcomer ? FASTER : SAME;
}

static void add_table(struct report *report, const struct speed_shift *shift,
                      struct change changes[SIDES])
{
    const struct speed_game *game = &shift->game_after;
    struct table *table = speed_class_table(report, &shift->population);
    table_fieldf(table, NULL, "Mean %s before", speed_rules_unit(&game->rules));
    table_field(table, NULL, "After");
    table_field(table, NULL, "Change");
    for (size_t i = 0; i < game->classes.count; i++) {
        const struct speed_class *class = &game->classes.items[i];
        double before = speed_class_spending(game, class, shift->before.p).amount;
        double after = speed_class_spending(game, class, shift->after.p).amount;
        speed_class_table_row(table, &shift->population, class, class->share);
        speed_add_amount(table, before);
        speed_add_amount(table, after);
        speed_add_amount(table, after - before);
        struct change *change = &changes[side_of(shift, class)];
        change->share += shift->game_before.classes.items[i].share;
        change->sum += shift->game_before.classes.items[i].share * (after - before);
    }
}

static void add_notes(struct report *report, const struct speed_scenario *scenario,
                      const struct change changes[SIDES])
{
    static const char *const names[SIDES] = {"below it", "level with it", "above it"};
    struct strbuf sides = {0}, text = {0};
    for (enum side side = 0; side < SIDES; side++) {
        if (changes[side].share > 0) {
            strbuf_separate(&sides, ", ");
            strbuf_addf(&sides, "%+.2f %s",
                        speed_rounded_amount(changes[side].sum / changes[side].share), names[side]);
        }
    }
    strings_addf(&report->notes, "Mean %s change by %s.", speed_rules_unit(&scenario->rules),
                 strbuf_text(&sides));
    strbuf_free(&sides);
    speed_say_epsilon(&scenario->rules, scenario->epsilon, &text);
    speed_report_note(report, &text);
    speed_add_cautions(scenario, &report->notes);
}

static json_t *shift_json(const struct speed_scenario *scenario, const struct speed_shift *shift)
{
    const struct speed_popular *popular = &scenario->popular;
    json_t *object = speed_equilibrium_json(&shift->game_before, &shift->before);
    json_object_set_new(object, "popular",
                        json_pack("{si sb sf so}", "base", popular->base, "scarf", popular->scarf,
                                  "share", popular->share, "after",
                                  speed_equilibrium_json(&shift->game_after, &shift->after)));
    speed_add_scenario_json(scenario, object);
    return object;
}

struct report *speed_shift_report(const struct speed_scenario *scenario,
                                  const struct speed_shift *shift, struct speed_wishes wishes)
{
    struct strbuf subject = {0};
    speed_say_popular(&scenario->popular, &subject);
    strbuf_addf(&subject, ", at ε %g", scenario->epsilon);
    struct report *report = speed_report_new(scenario, subject.data);
    strbuf_free(&subject);
    struct change changes[SIDES] = {0};
    add_table(report, shift, changes);
    add_notes(report, scenario, changes);
    report->chart = speed_shift_chart(report->title, shift, wishes.scarf);
    if (wishes.json)
        report->json = shift_json(scenario, shift);
    if (wishes.csv) {
        report->data = speed_options_table(true);
        speed_options_table_add(report->data, &shift->game_before, scenario->epsilon, NULL,
                                shift->before.p, "before");
        speed_options_table_add(report->data, &shift->game_after, scenario->epsilon, NULL,
                                shift->after.p, "after");
    }
    return report;
}
