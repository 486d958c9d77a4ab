#include "core/speed/report/charts.h"
#include "core/speed/report/class_table.h"
#include "core/speed/report/data.h"
#include "core/speed/report/reports.h"
#include "core/speed/report/words.h"

struct comparison {
    const struct speed_scenario *scenario;
    const struct speed_game *game;
    const struct speed_ladder *ladder;
    const struct speed_equilibrium *equilibrium;
    double exploitability, best_epsilon, least_exploitability;
};

const char *speed_no_ladder_reason(const struct speed_scenario *scenario)
{
    if (speed_population_coverage(&scenario->population) > 0)
        return "real spreads mean nothing under simple rules; use champions or standard rules";
    return "this population lists no real spreads; a Smogon moveset or chaos file has them";
}

static const struct speed_option *best_response(const struct comparison *comparison,
                                                const struct speed_class *class)
{
    return &comparison->game->options.items[speed_best_option(
        comparison->game, class, comparison->ladder->wins, comparison->equilibrium->epsilon)];
}

static const struct speed_option *commonest(const struct speed_game *game,
                                            const struct speed_class *class, const double *p)
{
    size_t best = class->first;
    for (size_t i = class->first; i < class->first + class->count; i++)
        best = p[i] > p[best] ? i : best;
    return &game->options.items[best];
}

static void add_table(struct report *report, const struct comparison *comparison)
{
    const struct speed_game *game = comparison->game;
    const struct speed_ladder *ladder = comparison->ladder;
    const struct speed_population *population = &comparison->scenario->population;
    struct table *table = speed_class_table(report, population);
    static const char *const titles[] = {"Ladder mean", "Usual", "Model mean", "Best reply",
                                         "Outspeeds"};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        table_field(table, NULL, titles[i]);
    ARRAY_EACH (class, game->classes) {
        const struct speed_option *reply = best_response(comparison, class);
        speed_class_table_row(table, population, class, class->share);
        if (ladder->shares[class - game->classes.items] > 0) {
            speed_add_amount(table, speed_class_spending(game, class, ladder->p).amount);
            speed_add_option(table, commonest(game, class, ladder->p));
        } else {
            table_add_empty(table);
            table_add_empty(table);
        }
        speed_add_amount(table,
                         speed_class_spending(game, class, comparison->equilibrium->p).amount);
        speed_add_option(table, reply);
        speed_add_share(table, ladder->wins[reply->rank]);
    }
}

static void add_spending(struct report *report, const struct comparison *comparison,
                         const char *who, const double *shares, const double *p)
{
    struct speed_spending spending = speed_field_spending(comparison->game, shares, p);
    struct strbuf text = {0};
    strbuf_addf(&text, "%s: ", who);
    speed_say_spending(&comparison->game->rules, &spending, &text);
    strbuf_add(&text, ".");
    speed_report_note(report, &text);
}

static void add_notes(struct report *report, const struct comparison *comparison)
{
    const struct speed_ladder *ladder = comparison->ladder;
    struct strbuf text = {0};
    strbuf_addf(&text, "Ladder exploitable by %.3f; ε %.2g fits it best (%.3f).",
                comparison->exploitability, comparison->best_epsilon,
                comparison->least_exploitability);
    speed_report_note(report, &text);
    bool rough = ladder->coverage < SPEED_ROUGH_COVERAGE;
    strbuf_add(&text, rough ? "Rough: listed spreads cover " : "Listed spreads cover ");
    speed_say_share(ladder->coverage, &text);
    strbuf_add(&text, rough ? " of the field; a full chaos file is better." : " of the field.");
    speed_report_note(report, &text);
    add_spending(report, comparison, "Ladder", ladder->shares, ladder->p);
    add_spending(report, comparison, "Equilibrium", NULL, comparison->equilibrium->p);
    speed_say_share(ladder->minus, &text);
    strbuf_add(&text, " of the ladder takes a − nature, which the model sees only as lost speed.");
    speed_report_note(report, &text);
    speed_say_epsilon(&comparison->game->rules, comparison->equilibrium->epsilon, &text);
    speed_report_note(report, &text);
    speed_add_cautions(comparison->scenario, &report->notes);
}

static json_t *comparison_json(const struct comparison *comparison)
{
    const struct speed_game *game = comparison->game;
    const struct speed_ladder *ladder = comparison->ladder;
    json_t *classes = speed_classes_json(game, ladder->shares, ladder->p);
    for (size_t i = 0; i < game->classes.count; i++)
        json_object_set_new(
            json_array_get(classes, i), "best_response",
            speed_option_json(game, best_response(comparison, &game->classes.items[i])));
    json_t *object = speed_equilibrium_json(game, comparison->equilibrium);
    json_object_set_new(object, "ladder",
                        json_pack("{sf sf sf sf so}", "coverage", ladder->coverage,
                                  "exploitability", comparison->exploitability, "best_epsilon",
                                  comparison->best_epsilon, "mean_points",
                                  speed_field_spending(game, ladder->shares, ladder->p).points,
                                  "classes", classes));
    speed_add_scenario_json(comparison->scenario, object);
    return object;
}

static struct table *comparison_data(const struct comparison *comparison)
{
    const struct speed_game *game = comparison->game;
    const struct speed_ladder *ladder = comparison->ladder;
    double epsilon = comparison->equilibrium->epsilon;
    double *replies = xcalloc(game->options.count, sizeof *replies);
    ARRAY_EACH (class, game->classes)
        replies[best_response(comparison, class) - game->options.items] = 1;
    struct table *table = speed_options_table(true);
    speed_options_table_add(table, game, epsilon, ladder->shares, ladder->p, "ladder");
    speed_options_table_add(table, game, epsilon, NULL, comparison->equilibrium->p, "equilibrium");
    speed_options_table_add(table, game, epsilon, ladder->shares, replies, "best_response");
    free(replies);
    return table;
}

struct report *speed_ladder_report(const struct speed_scenario *scenario,
                                   const struct speed_ladder *ladder,
                                   const struct speed_equilibrium *equilibrium,
                                   struct speed_wishes wishes)
{
    const struct speed_game *game = &scenario->game;
    double best = speed_ladder_best_epsilon(ladder, game);
    struct comparison comparison = {
        .scenario = scenario,
        .game = game,
        .ladder = ladder,
        .equilibrium = equilibrium,
        .exploitability = speed_ladder_exploitability(ladder, game, equilibrium->epsilon),
        .best_epsilon = best,
        .least_exploitability = speed_ladder_exploitability(ladder, game, best)};
    struct report *report = speed_report_new(scenario, "what the ladder runs");
    add_table(report, &comparison);
    add_notes(report, &comparison);
    report->chart = speed_strategy_chart(wishes.bars ? CHART_STACKS : CHART_HEATMAP, report->title,
                                         game, ladder->shares, ladder->p, wishes.scarf);
    if (wishes.json)
        report->json = comparison_json(&comparison);
    if (wishes.csv)
        report->data = comparison_data(&comparison);
    return report;
}
