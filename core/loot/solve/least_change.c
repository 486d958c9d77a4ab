#include "core/loot/solve/least_change.h"

#include <math.h>

#include "core/loot/solve/multipliers.h"

enum { QUICK_STEPS = 12, CAREFUL_STEPS = 12, FINISHING_STEPS = 8, HALVINGS = 20 };

#define STIFFEST 1e-11  /* the give of a constraint that must hold */
#define SATISFIED 1e-20 /* the shortfall, for each constraint */
#define LONGEST_STEP 3  /* in the logarithm of a number */
#define FURTHEST 40     /* from its start, the same way */

struct search {
    struct least_change *problem;
    double *numbers, *before, *step;
    double total; /* of the start, by which the objective is divided */
    double give;  /* of every constraint: a residual r costs r² / (2 × give) */
    struct multipliers multipliers;
    bool stopped;
};

static double violation(const struct constraint *constraint)
{
    return constraint->equality ? constraint->residual : fmin(constraint->residual, 0);
}

double least_change_shortfall(const struct least_change *problem)
{
    double sum = 0;
    ARRAY_EACH (constraint, problem->constraints)
        sum += constraint->give > 0 ? 0 : pow(violation(constraint), 2);
    return sum;
}

static bool is_satisfied(const struct least_change *problem)
{
    return least_change_shortfall(problem) <= SATISFIED * (double)problem->constraints.count;
}

static void measure(struct search *search)
{
    struct least_change *problem = search->problem;
    search->stopped |=
        !problem->measure(problem->context, search->numbers) || cancelled(problem->cancel);
}

static double cost(const struct search *search)
{
    const struct least_change *problem = search->problem;
    double sum = 0;
    for (size_t i = 0; i < problem->count; i++) {
        double now = search->numbers[i], start = problem->start[i];
        sum += (now * log(now / start) - now + start) / search->total;
    }
    ARRAY_EACH (constraint, problem->constraints)
        sum += pow(violation(constraint), 2) / (2 * fmax(constraint->give, search->give));
    return sum;
}

/* Gauss and Newton's step in the logarithms, with the constraints taken as linear there. Without
 * `homing` it only mends them. Returns its greatest part. */
static double find_step(struct search *search, bool homing)
{
    struct least_change *problem = search->problem;
    struct multipliers *system = &search->multipliers;
    size_t count = problem->count;
    memset(system->rows, 0, problem->constraints.count * count * sizeof *system->rows);
    problem->differentiate(problem->context, search->numbers, system->rows);

    /* The objective's curvature is each number's share, so steps are measured in its root. */
    double *roots = search->before;
    for (size_t i = 0; i < count; i++) {
        roots[i] = sqrt(search->total / search->numbers[i]);
        search->step[i] = homing ? log(problem->start[i] / search->numbers[i]) / roots[i] : 0;
    }
    for (size_t j = 0; j < problem->constraints.count; j++) {
        const struct constraint *constraint = &problem->constraints.items[j];
        for (size_t i = 0; i < count; i++)
            system->rows[j * count + i] *= roots[i];
        system->lines[j] = (struct multiplier_line){.equality = constraint->equality,
                                                    .residual = constraint->residual,
                                                    .give = fmax(constraint->give, search->give)};
    }
    multipliers_project(system, search->step, problem->cancel);

    double greatest = 0;
    for (size_t i = 0; i < count; i++) {
        search->step[i] *= roots[i];
        search->stopped |= !isfinite(search->step[i]);
        greatest = fmax(greatest, fabs(search->step[i]));
    }
    memcpy(search->before, search->numbers, count * sizeof *search->before);
    return greatest;
}

static void take_step(struct search *search, double part)
{
    for (size_t i = 0; i < search->problem->count && !search->stopped; i++) {
        double start = search->problem->start[i];
        double moved =
            search->before[i] * exp(CLAMP(part * search->step[i], -LONGEST_STEP, LONGEST_STEP));
        search->numbers[i] = CLAMP(moved, start * exp(-FURTHEST), start * exp(FURTHEST));
    }
    measure(search);
}

static bool finish(struct search *search)
{
    search->give = STIFFEST;
    for (int i = 0; i < FINISHING_STEPS && !search->stopped && !is_satisfied(search->problem);
         i++) {
        double before = least_change_shortfall(search->problem);
        find_step(search, false);
        take_step(search, 1);
        if (least_change_shortfall(search->problem) >= before) {
            take_step(search, 0);
            break;
        }
    }
    return !search->stopped && is_satisfied(search->problem);
}

/* Full steps, which settle at once where the goals can hold and the change is moderate. */
static bool go_quickly(struct search *search)
{
    double length = INFINITY;
    search->give = STIFFEST;
    for (int i = 0; i < QUICK_STEPS && !search->stopped && length > 1e-7; i++) {
        double last = length;
        length = find_step(search, true);
        if (length > FURTHEST || (i > 3 && length > 0.9 * last))
            return false;
        take_step(search, fmin(1, LONGEST_STEP / length));
    }
    return length < 1e-3 && finish(search);
}

/* Takes steps that lower the cost, for as long as they lower it much. */
static void descend(struct search *search)
{
    double now = cost(search);
    for (int i = 0; i < CAREFUL_STEPS && !search->stopped; i++) {
        double before = now;
        find_step(search, true);
        for (int halved = 0; halved <= HALVINGS && !search->stopped; halved++) {
            take_step(search, halved < HALVINGS ? ldexp(1, -halved) : 0);
            now = cost(search);
            if (now <= before)
                break;
        }
        if (before - now <= 1e-7 * before)
            break;
    }
}

/* Stiffens the constraints by degrees. Where they can hold, the shortfall then falls steeply. */
static bool go_carefully(struct search *search)
{
    double shortfall = INFINITY;
    for (int power = 1; power <= 9 && !search->stopped; power += 2) {
        search->give = pow(10, -power);
        descend(search);
        double before = shortfall;
        shortfall = least_change_shortfall(search->problem);
        if (power >= 7 && shortfall > 0.5 * before && shortfall > 1e-14)
            return false;
    }
    return finish(search);
}

bool least_change_solve(struct least_change *problem, double *numbers)
{
    size_t count = problem->count;
    struct search search = {.problem = problem,
                            .numbers = numbers,
                            .before = xcalloc(count, sizeof(double)),
                            .step = xcalloc(count, sizeof(double))};
    multipliers_init(&search.multipliers, problem->constraints.count, count);
    bool yielding = false;
    ARRAY_EACH (constraint, problem->constraints)
        yielding |= constraint->give > 0;
    for (size_t i = 0; i < count; i++)
        search.total += problem->start[i];

    measure(&search);
    bool solved = !yielding && go_quickly(&search);
    if (!solved && !search.stopped) {
        memcpy(numbers, problem->start, count * sizeof *numbers);
        measure(&search);
        solved = go_carefully(&search);
    }

    multipliers_free(&search.multipliers);
    free(search.before);
    free(search.step);
    return solved;
}
