#include "core/speed/report/charts.h"
#include "core/speed/report/class_table.h"
#include "core/speed/report/data.h"
#include "core/speed/report/questions.h"
#include "core/speed/report/words.h"

/* With this few options, each gets a column of its own. */
enum { MOST_LISTED_LEVELS = 8 };

static void add_levels(struct report *report, const struct speed_scenario *scenario,
                       const double *p)
{
    struct table *table = speed_class_table(report, &scenario->population);
    for (int points = 0; points < scenario->rules.levels; points++)
        table_fieldf(table, NULL, "+%d", points);
    ARRAY_EACH (class, scenario->game.classes) {
        speed_class_table_row(table, &scenario->population, class, class->share);
        for (size_t i = class->first; i < class->first + class->count; i++)
            speed_add_share(table, p[i]);
    }
}

static void add_summaries(struct report *report, const struct speed_scenario *scenario,
                          const double *p)
{
    struct table *table = speed_class_table(report, &scenario->population);
    speed_add_spending_columns(table, &scenario->rules);
    ARRAY_EACH (class, scenario->game.classes) {
        struct speed_spending spending = speed_class_spending(&scenario->game, class, p);
        speed_class_table_row(table, &scenario->population, class, class->share);
        speed_add_spending(table, &scenario->rules, &spending);
    }
}

static void add_notes(struct report *report, const struct speed_scenario *scenario,
                      const struct speed_equilibrium *equilibrium)
{
    struct speed_spending spending = speed_field_spending(&scenario->game, NULL, equilibrium->p);
    struct strbuf text = {0};
    speed_say_epsilon(&scenario->rules, equilibrium->epsilon, &text);
    speed_report_note(report, &text);
    strbuf_add(&text, "The field buys ");
    speed_say_spending(&scenario->rules, &spending, &text);
    strbuf_add(&text, ".");
    speed_report_note(report, &text);
    strbuf_add(&text, "Solved by ");
    speed_say_method(equilibrium, &text);
    strbuf_add(&text, ".");
    speed_report_note(report, &text);
    speed_report_finish(report, scenario);
}

static struct report *make(const struct inquiry *inquiry, struct speed_answer *answer,
                           struct error *error)
{
    const struct speed_scenario *scenario = &answer->scenario;
    const struct speed_game *game = &scenario->game;
    struct speed_equilibrium *equilibrium = &answer->equilibrium;
    if (!speed_solve(game, scenario->epsilon, scenario->method, inquiry->effort.cancel, equilibrium,
                     error))
        return NULL;

    char *subject = xformat("equilibrium at ε %g", equilibrium->epsilon);
    struct report *report = speed_report_new(scenario, subject);
    free(subject);
    if (game->rules.kind == RULES_SIMPLE && game->rules.levels <= MOST_LISTED_LEVELS)
        add_levels(report, scenario, equilibrium->p);
    else
        add_summaries(report, scenario, equilibrium->p);

    answer->charted = (struct speed_strategy){game, equilibrium->p, NULL};
    speed_chart_answer(inquiry, answer, report);
    if (inquiry->effort.form == FORM_SCREEN)
        answer->twin =
            speed_strategy_chart(CHART_STACKS, report->title, answer->charted, answer->scarf);
    if (inquiry->effort.form == FORM_JSON)
        speed_add_equilibrium(report_add(report, TABLE_RECORD, "", NULL, NULL), game, equilibrium);
    if (inquiry->effort.form == FORM_CSV) {
        speed_start_csv(report, false);
        speed_add_csv(report, answer->charted, scenario->epsilon, NULL);
    }
    add_notes(report, scenario, equilibrium);
    return report;
}

static struct report *ask(const struct inquiry *inquiry, struct error *error)
{
    return speed_inquire(inquiry, NULL, make, error);
}

const struct question_type speed_equilibrium_question = {
    .key = "equilibrium",
    .name = "Equilibrium",
    .help = "how much Speed each base speed buys, when no one can do better",
    .settings = speed_chart_settings,
    .command = "speed",
    .checks = true,
    .answer = ask,
};
