#include "ui/panes/speed/state.h"

#include "core/dex/species.h"
#include "core/speed/report/charts.h"

static void work(void *task, const struct cancel *cancel)
{
    struct speed_answer *answer = task;
    const struct speed_scenario *scenario = &answer->scenario;
    answer->ok = speed_scenario_read(answer->section, &answer->scenario, &answer->problems,
                                     &answer->error) &&
                 speed_solve(&scenario->game, scenario->epsilon, scenario->method, cancel,
                             &answer->equilibrium, &answer->error);
    if (!answer->ok)
        return;
    struct speed_wishes wishes = {.scarf = answer->scarf};
    answer->report = speed_equilibrium_report(scenario, &answer->equilibrium, wishes);
    answer->bars = speed_strategy_chart(CHART_STACKS, answer->report->title, &scenario->game, NULL,
                                        answer->equilibrium.p, answer->scarf);
    if (speed_ladder_build(&scenario->population, &scenario->game, &answer->ladder))
        answer->ladder_report =
            speed_ladder_report(scenario, &answer->ladder, &answer->equilibrium, wishes);
}

static void release(void *task)
{
    struct speed_answer *answer = task;
    report_free(answer->ladder_report);
    speed_ladder_free(&answer->ladder);
    chart_free(answer->bars);
    report_free(answer->report);
    speed_equilibrium_free(&answer->equilibrium);
    speed_scenario_free(&answer->scenario);
    problems_free(&answer->problems);
    section_release(answer->section);
    free(answer);
}

void speed_answer_update(struct speed_pane *speed)
{
    static const struct job_type type = {.work = work, .release = release};
    if (!job_inputs_changed(&speed->answer, "%u %d", pane_revision(speed->pane, KIND_SPEED),
                            speed->scarf))
        return;
    struct speed_answer *answer = xcalloc(1, sizeof *answer);
    answer->section = section_retain(pane_section(speed->pane));
    answer->scarf = speed->scarf;
    pane_start_job(speed->pane, &speed->answer, &type, answer);
}

const struct speed_answer *speed_answer(const struct speed_pane *speed)
{
    const struct speed_answer *answer = speed->answer.done;
    return answer && answer->ok ? answer : NULL;
}

const struct speed_answer *speed_answer_or_excuse(const struct speed_pane *speed,
                                                  struct canvas canvas)
{
    const struct speed_answer *answer = speed->answer.done;
    if (!answer) {
        canvas_paragraph(&canvas, STYLE_DIM, "Solving…");
    } else if (!answer->ok) {
        canvas_paragraph(&canvas, STYLE_BAD, answer->error.message);
        canvas_take_top(&canvas, 1);
        canvas_paragraph(&canvas, STYLE_DIM,
                         "Press s to choose a population and rules, or i to import a usage file. "
                         "The Field view lists the species, and u undoes the last edit.");
    }
    return speed_answer(speed);
}

static bool has_row(const struct section *section, const struct row *row)
{
    ARRAY_EACH (each, section->rows)
        if (*each == row)
            return true;
    return false;
}

/* Mistakes that were there before do not count, or two of them could never be put right. */
bool speed_try_edit(struct speed_pane *speed, struct section *draft, const char *what,
                    struct error *error)
{
    struct speed_scenario scenario;
    struct problems problems = {0};
    bool ok = true;
    speed_scenario_read(draft, &scenario, &problems, NULL);
    ARRAY_EACH (problem, problems)
        if (ok && problem->severity == SEVERITY_ERROR && problem->row >= 0 &&
            !has_row(pane_section(speed->pane), draft->rows.items[problem->row]))
            ok = FAIL(error, "%s", problem->message);
    problems_free(&problems);
    speed_scenario_free(&scenario);
    if (ok)
        pane_edit(speed->pane, draft, "%s", what);
    else
        section_release(draft);
    return ok;
}

void speed_complete_species(void *state, const char *text, struct completions *completions)
{
    (void)state;
    for (size_t i = 0; *text && i < species_count(); i++) {
        const struct species *species = species_at(i);
        if (!species_is(species, SPECIES_COSMETIC | SPECIES_FAN_MADE))
            completions_offer(completions, text,
                              species->names[*text & 0x80 ? SPECIES_JAPANESE : SPECIES_ENGLISH]);
    }
}
