#include "core/speed/report/charts.h"
#include "core/speed/report/class_table.h"
#include "core/speed/report/data.h"
#include "core/speed/report/reports.h"
#include "core/speed/report/words.h"

static void add_step(struct report *report, const struct speed_game *game,
                     const struct speed_equilibrium *step)
{
    struct table *table = report->tables.items[0];
    struct speed_spending spending = speed_field_spending(game, NULL, step->p);
    struct strbuf method = {0};
    speed_say_method(step, &method);
    table_add_textf(table, "%g", step->epsilon);
    speed_add_spending(table, &game->rules, &spending);
    table_add_text(table, method.data);
    strbuf_free(&method);
    if (report->data)
        speed_options_table_add(report->data, game, step->epsilon, NULL, step->p, NULL);
}

struct printing {
    const struct speed_game *game;
    const struct speed_sweep *sweep;
    json_t **steps;
};

static void print_step(void *context, size_t index)
{
    const struct printing *printing = context;
    const struct speed_equilibrium *step = &printing->sweep->steps[index];
    if (step->p)
        printing->steps[index] = json_frozen(speed_equilibrium_json(printing->game, step));
}

/* Finding the digits of a step takes almost as long as solving it. */
static json_t *steps_json(const struct speed_game *game, const struct speed_sweep *sweep,
                          struct thread_pool *pool)
{
    struct printing printing = {game, sweep, xcalloc(sweep->count, sizeof(json_t *))};
    thread_pool_each(pool, sweep->count, processor_count(), print_step, &printing);
    json_t *steps = json_array();
    for (size_t i = 0; i < sweep->count; i++)
        if (printing.steps[i])
            json_array_append_new(steps, printing.steps[i]);
    free(printing.steps);
    return steps;
}

struct report *speed_sweep_report(const struct speed_scenario *scenario,
                                  const struct speed_sweep *sweep, struct thread_pool *pool,
                                  struct speed_wishes wishes)
{
    const struct speed_landmarks *landmarks = &scenario->landmarks;
    struct report *report = speed_report_new(scenario, "sweep of ε");
    struct table *table = report_add_table(report, NULL, (const char *[]){"ε", NULL});
    speed_add_spending_columns(table, &scenario->rules);
    table_field(table, NULL, "Solved by");
    if (wishes.json) {
        report->json = json_pack("{so sf sf}", "sweep", steps_json(&scenario->game, sweep, pool),
                                 "everyone_invests_below", landmarks->everyone,
                                 "no_one_invests_above", landmarks->no_one);
        speed_add_scenario_json(scenario, report->json);
    }
    if (wishes.csv)
        report->data = speed_options_table(false);
    for (size_t i = 0; i < sweep->count; i++)
        if (sweep->steps[i].p)
            add_step(report, &scenario->game, &sweep->steps[i]);
    strings_addf(&report->notes, "All max out below ε %.3g; none invest above ε %.3g.",
                 landmarks->everyone, landmarks->no_one);
    speed_add_cautions(scenario, &report->notes);
    report->chart = speed_sweep_chart(report->title, scenario, sweep, wishes.scarf);
    return report;
}
