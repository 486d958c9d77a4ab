#include "tests/support/sim_games.h"

static void free_pool(void *pool)
{
    thread_pool_free(pool);
}

static struct thread_pool *new_pool(void)
{
    struct thread_pool *pool = thread_pool_new(4);
    sandbox_defer(free_pool, pool);
    return pool;
}

static void check_any_threads(const struct trial_model *model, struct run_goal goal)
{
    struct run_settings settings = {.seed = 4, .goal = goal, .pool = new_pool()};
    struct run *runs[3];
    for (int i = 0; i < 3; i++) {
        settings.threads = 5 - 2 * i;
        runs[i] = run_to_end(model, settings);
        assert_true(runs[i]->place.block > 5);
        assert_memory_equal(&runs[i]->tally, &runs[0]->tally, sizeof(struct tally));
        assert_memory_equal(&runs[i]->trace, &runs[0]->trace, sizeof(struct trace));
    }
}

TEST(the_kernels_give_the_same_hits_on_any_number_of_threads)
{
    check_any_threads(MODEL("pokemon", 60, "4 A basic; 8 B basic", .question.ask = "A"),
                      (struct run_goal){.half_width = 0.002});
}

TEST(effects_give_the_same_hits_on_any_number_of_threads)
{
    check_any_threads(MODEL("pokemon", 60, "12 B basic; 3 A; 9 Pot", "Pot: draw 2",
                            {.ask = "A", NULL, {.moment = AT_TURN, 2}}),
                      (struct run_goal){.trials = 20001});
}

TEST(threads_share_what_they_learn_about_bottoming)
{
    check_any_threads(MODEL("magic", 60, "24 L land; 4 A", .keep = "land >= 3", .mulligans = 3,
                            .question = {.ask = "A and land >= 3", NULL, {.moment = AT_TURN, 3}}),
                      (struct run_goal){.trials = 15000});
}

static void request_stop(void *cancel)
{
    cancel_request(cancel);
}

TEST(an_endless_run_lets_another_task_stop_it)
{
    struct cancel *stop = sandbox_keep(xcalloc(1, sizeof *stop)); /* outlives the pool */
    struct run_settings settings = {.pool = new_pool(), .threads = 5};
    struct run *run = run_new(MODEL(NULL, 60, "4 A", .question.ask = "A"), &settings);
    run_advance(run, 100000, NULL);
    thread_pool_submit(settings.pool, request_stop, stop);
    run_finish(run, stop);
    assert_int_equal(run->state, RUN_GOING);
    /* What it has counted is a whole prefix, with no block left out or half played. */
    struct run *same =
        run_to_end(run->model, (struct run_settings){.goal.trials = run->tally.trials});
    assert_int_equal(run->tally.hits, same->tally.hits);
    run_free(run);
}
