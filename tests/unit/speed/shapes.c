/* The known equilibria of the four shapes. */
#include <math.h>

#include "core/speed/solve/shift.h"
#include "tests/unit/speed/support.h"

struct solved {
    const struct speed_game *game;
    const double *p;
};

static struct solved solve(const char *shape, double epsilon)
{
    const struct speed_game *game = &speed_scenario_of("population = %s", shape)->game;
    return (struct solved){game, speed_solved(game, epsilon, SPEED_MAXENT)->p};
}

static double chance(struct solved solved, int base, int points)
{
    return speed_mix_of(solved.game, solved.p, base)[points];
}

static void assert_pure(struct solved solved, int first, int last, int points)
{
    for (int base = first; base <= last; base++)
        assert_near(chance(solved, base, points), 1, 1e-6);
}

static int usual(struct solved solved, int base)
{
    int best = 0;
    for (int points = 1; points < 4; points++)
        best = chance(solved, base, points) > chance(solved, base, best) ? points : best;
    return best;
}

TEST(every_reference_equilibrium_is_matched)
{
    char *text = sandbox_keep(xstrdup(read_file(corpus_path("speed/equilibria.csv")))), *rest;
    struct solved solved = {0};
    int rows = 0;
    strtok_r(text, "\n", &rest);
    for (char *line; (line = strtok_r(NULL, "\n", &rest)); rows++) {
        char *cell = strchr(line, ',');
        *cell = '\0';
        double epsilon = strtod(cell + 1, &cell);
        int base = (int)strtol(cell + 1, &cell, 10);
        if (base == 1)
            solved = solve(line, epsilon);
        for (int points = 0; points < 4; points++)
            assert_near(chance(solved, base, points), strtod(cell + 1, &cell), 1e-4);
    }
    assert_int_equal(rows, 150);
}

TEST(a_uniform_field_goes_from_all_to_nothing)
{
    assert_pure(solve("uniform", 0.005), 1, 30, 3);
    struct solved mixed = solve("uniform", 0.029);
    for (int base = 1; base <= 20; base++)
        assert_true(chance(mixed, base, usual(mixed, base)) < 0.9);
    assert_pure(mixed, 21, 30, 3);
    assert_pure(solve("uniform", 0.05), 1, 30, 0);
}

TEST(a_step_has_a_mixed_band_above_it)
{
    struct solved step = solve("step", 0.036);
    assert_pure(step, 1, 15, 0);
    assert_true(chance(step, 18, usual(step, 18)) < 0.9);
    assert_pure(step, 26, 30, 3);
}

TEST(investment_falls_away_above_a_reverse_step)
{
    struct solved step = solve("reverse-step", 0.036);
    int expected = 3;
    assert_int_equal(usual(step, 16), 3);
    for (int base = 17; base <= 30; base++) {
        expected -= usual(step, base) != expected;
        assert_int_equal(usual(step, base), expected);
    }
    assert_int_equal(expected, 0);
}

TEST(only_those_just_above_a_pulse_invest)
{
    struct solved pulse = solve("pulse", 0.036);
    assert_pure(pulse, 1, 14, 0);
    assert_pure(pulse, 16, 16, 3);
    assert_pure(pulse, 29, 30, 0);
}

TEST(creeping_on_a_faster_crowd_can_pay)
{
    assert_true(chance(solve("pulse", 0.03), 14, 0) < 0.99);
}

TEST(the_landmarks_of_a_uniform_field_are_found_by_hand)
{
    /* All at +3: base 1 wins only half its ties, 1/60, for 3 points. All at +0: a point is 1/30. */
    const struct speed_scenario *uniform = speed_scenario_of("population = uniform");
    assert_near(uniform->landmarks.everyone, 1 / 180.0, 1e-12);
    assert_near(uniform->landmarks.no_one, 1 / 30.0, 1e-12);
    assert_true(uniform->epsilon > 1 / 180.0 && uniform->epsilon < 1 / 30.0);
    assert_true(uniform->sweep.from < 1 / 180.0 && uniform->sweep.to > 1 / 30.0);
}

static double farthest_from(struct solved solved, int points)
{
    double farthest = 0;
    for (int base = 1; base <= 30; base++)
        farthest = fmax(farthest, 1 - chance(solved, base, points));
    return farthest;
}

TEST(the_equilibrium_changes_at_the_landmarks)
{
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        const char *shape = speed_population_names[kind];
        struct speed_landmarks marks = speed_scenario_of("population = %s", shape)->landmarks;
        assert_pure(solve(shape, marks.everyone * 0.99), 1, 30, 3);
        assert_true(farthest_from(solve(shape, marks.everyone * 1.01), 3) > 1e-3);
        assert_true(farthest_from(solve(shape, marks.no_one * 0.99), 0) > 1e-3);
        assert_pure(solve(shape, marks.no_one * 1.01), 1, 30, 0);
    }
}

TEST(a_popular_species_turns_a_uniform_field_into_the_pulse)
{
    /* The pulse is 30 parts uniform and 5 more at base 15. */
    const struct speed_scenario *scenario =
        speed_scenario_of("population = uniform\nepsilon = 0.036\npopular = 15 | share 1/7");
    struct solved pulse = solve("pulse", 0.036);
    struct speed_shift shift;
    struct error error;
    assert_ok(speed_shift_solve(scenario, NULL, &shift, &error), error);
    assert_pure((struct solved){&shift.game_before, shift.before.p}, 1, 30, 0);
    for (size_t i = 0; i < pulse.game->options.count; i++)
        assert_near(shift.after.p[i], pulse.p[i], 1e-6);
    speed_shift_free(&shift);
}
