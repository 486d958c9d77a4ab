#include "src/deck.h"

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/luck.h"
#include "core/deck/model/query.h"
#include "core/deck/report/reports.h"
#include "core/deck/rows/check.h"
#include "core/deck/rows/effect_rows.h"
#include "src/cli.h"

static const struct setting view_flags[] = {
    {.key = "no-effects",
     .type = SETTING_SWITCH,
     .help = "play no card's effect, so that the answer is exact"},
    {.key = "by-turn",
     .type = SETTING_SWITCH,
     .help = "answer turn by turn, going first and second, up to --turn (default: 8)"},
    {.key = "distribution",
     .argument = "COUNT",
     .help = "list the chances of a count, such as land or 'prized(basic)'"},
    {.key = "what-if",
     .argument = "NAME",
     .help = "answer for each number of copies of a card or tag"},
    {.key = "most", .argument = "N", .help = "with --what-if, the copies to go up to"},
    {.key = "instead-of",
     .argument = "NAME",
     .help = "with --what-if, the card or tag that they trade places with"},
    {.key = "target",
     .argument = "P",
     .help = "with --what-if, find the fewest copies that reach this chance"},
    {.key = "swaps", .type = SETTING_SWITCH, .help = "list the single swaps that help most"},
    {.key = "games", .argument = "N", .help = "with --successes, say how unlucky that is"},
    {.key = "successes", .argument = "N", .help = "the games in which the question held"},
    {.key = "mid-game",
     .type = SETTING_SWITCH,
     .help = "give the odds of the next --draws, once the cards seen are gone"},
    {.key = "seen",
     .argument = "NAME=COUNT",
     .help = "mark cards as seen; implies --mid-game; may be repeated"},
    {0},
};

static struct report *by_turn(const struct args *args, const struct deck_study *study,
                              struct error *error)
{
    int turns = DECK_USUAL_TURNS;
    if (args_has(args, "by-turn") && !args_int(args, "turn", 1, DECK_MOST_TURNS, &turns, error))
        return NULL;
    return deck_report_turns(study, turns, error);
}

static struct report *distribution(const struct args *args, const struct deck_study *study,
                                   struct error *error)
{
    return deck_report_spread(study, args_value(args, "distribution"), error);
}

static struct report *what_if(const struct args *args, const struct deck_study *study,
                              struct error *error)
{
    const char *target_text = args_value(args, "target");
    mpq_t target;
    mpq_init(target);
    struct what_if_request request = {args_value(args, "what-if"), args_value(args, "instead-of"),
                                      0, target_text ? target : NULL};
    bool ok = args_int(args, "most", 1, DECK_MOST_CARDS, &request.most, error) &&
              (!target_text || parse_probability(target_text, target, error) ||
               FAIL_WITHIN(error, 0, "--target"));
    struct report *report = ok ? deck_report_what_if(study, &request, error) : NULL;
    mpq_clear(target);
    return report;
}

static struct report *swaps(const struct args *args, const struct deck_study *study,
                            struct error *error)
{
    (void)args;
    return deck_report_swaps(study, error);
}

static struct report *luck(const struct args *args, const struct deck_study *study,
                           struct error *error)
{
    int games = 0, successes = 0;
    if (!args_int(args, "games", 1, DECK_MOST_GAMES, &games, error) ||
        !args_int(args, "successes", 0, DECK_MOST_GAMES, &successes, error))
        return NULL;
    return deck_report_luck(study, games, successes, error);
}

static struct report *midgame(const struct args *args, const struct deck_study *study,
                              struct error *error)
{
    return deck_report_midgame(study, args_has(args, "draws") ? study->question.timing.number : 1,
                               error);
}

/* A plain answer has no chart of its own, so --plot draws it turn by turn. */
static struct report *plain(const struct args *args, const struct deck_study *study,
                            struct error *error)
{
    if (!study->question.ask)
        return deck_report_standard(study, true, error);
    struct report *report = deck_report_answer(study, error);
    struct report *turns = report && args_has(args, "plot") ? by_turn(args, study, error) : NULL;
    if (turns) {
        report->chart = turns->chart;
        turns->chart = NULL;
        report_free(turns);
    }
    return report;
}

static const struct deck_view {
    const char *flag;
    bool needs_question;
    const char *refuses[3]; /* flags that it would have to ignore */
    struct report *(*make)(const struct args *, const struct deck_study *, struct error *);
} views[] = {
    {"by-turn", true, {"draws", "second"}, by_turn},
    {"distribution", false, {"query"}, distribution},
    {"what-if", true, {0}, what_if},
    {"swaps", true, {0}, swaps},
    {"games", true, {0}, luck},
    {"mid-game", false, {"turn", "extra", "keep"}, midgame},
    {"seen", false, {"turn", "extra", "keep"}, midgame},
};

static const char *const needs[][2] = {{"most", "what-if"},
                                       {"instead-of", "what-if"},
                                       {"target", "what-if"},
                                       {"games", "successes"},
                                       {"successes", "games"}};

static enum status choose_view(const struct args *args, const struct deck_view **chosen)
{
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (args_has(args, needs[i][0]) && !args_has(args, needs[i][1]))
            return cli_usage(args, "--%s needs --%s", needs[i][0], needs[i][1]);
    for (const struct deck_view *view = views; view < views + COUNT_OF(views); view++) {
        if (!args_has(args, view->flag))
            continue;
        if (*chosen && (*chosen)->make != view->make)
            return cli_usage(args, "choose one of --%s and --%s", (*chosen)->flag, view->flag);
        if (view->needs_question && !args_has(args, "query") && !args_has(args, "question"))
            return cli_usage(args, "--%s needs --query or --question", view->flag);
        for (size_t i = 0; i < COUNT_OF(view->refuses); i++)
            if (view->refuses[i] && args_has(args, view->refuses[i]))
                return cli_usage(args, "--%s does not go with --%s", view->refuses[i], view->flag);
        *chosen = view;
    }
    return STATUS_DONE;
}

static enum status fail(const struct args *args, const struct deck_request *request,
                        struct error *error)
{
    const char *count = args_value(args, "distribution");
    bool *set = deck_new_set(&request->saved.deck);
    enum deck_zone zone;
    bool in_count =
        count && !deck_query_parse_count(&request->saved.deck, count, set, &zone, error);
    free(set);
    return in_count ? deck_fail_in(NULL, count, error) : deck_request_fail(request, error);
}

static void warn_of_tags(const struct args *args, const struct deck_request *request)
{
    struct deck_question question = request->question;
    if (args_has(args, "distribution"))
        question.ask = args_value(args, "distribution");
    struct strings cautions = {0};
    struct problems problems = {0};
    deck_cautions(&request->saved, &question, &cautions);
    ARRAY_EACH (caution, cautions)
        problems_add(&problems, SEVERITY_WARNING, 0, "%s", *caution);
    cli_warn(request->path, &problems);
    problems_free(&problems);
    strings_free(&cautions);
}

static enum status answer(const struct args *args, const struct deck_request *request,
                          const struct deck_view *view)
{
    const struct saved_deck *saved = &request->saved;
    struct effects effects = {0};
    struct deck_study study = {saved, &effects, request->question, NULL};
    struct error error;
    struct report *report = NULL;
    if (args_has(args, "no-effects") ||
        effect_rows_read(saved->section, &saved->deck, &effects, &error))
        report = (view ? view->make : plain)(args, &study, &error);
    effects_free(&effects);
    if (!report)
        return fail(args, request, &error);
    warn_of_tags(args, request);
    return cli_report(args, report);
}

static enum status run(const struct args *args)
{
    const struct deck_view *view = NULL;
    struct deck_request request = {0};
    enum status status = choose_view(args, &view);
    if (status == STATUS_DONE)
        status = deck_request_read(args, &request);
    if (status == STATUS_DONE)
        status = answer(args, &request, view);
    deck_request_free(&request);
    return status;
}

const struct command deck_command = {
    .name = "deck",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Give the exact odds of a deck's draws, mulligans included.",
    .example = "deck lost-box.txt --query 'Comfey or \"Nest Ball\"' --turn 1",
    .flags = (const struct setting[]){{.include = deck_flags},
                                      {.include = view_flags},
                                      {.include = input_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run,
};
