/* What there is to say about a deck before any question is asked. */
#include "core/base/text.h"
#include "core/deck/report/reports.h"
#include "core/deck/solve/counts.h"

enum { USUAL_TURN = 3, LAND_TURNS = 6, MOST_TAGS = 100, LEAST_SHARES = 40, MOST_SHARES = 400 };

enum figure { IN_HAND, SEEN, SOME_PRIZED, ALL_PRIZED, FORCED, FIGURES };
static const char *const figure_keys[FIGURES] = {"hand", "seen", "prized", "all_prized", "forced"};

/* Cards with as many copies, that the set-up treats alike, have the same figures. */
struct profile {
    int group, copies;
    bool basic;
    struct number figures[FIGURES];
};

struct survey {
    const struct deck *deck;
    struct deck_solver solver;
    struct deck_plan plan; /* asks nothing */
    struct report *report;
    ARRAY(struct profile) profiles;
    struct error *error;
};

static bool measure(struct survey *survey, const bool *set, struct profile *profile)
{
    const struct deck_solver *solver = &survey->solver;
    const struct deck_plan *plan = &survey->plan;
    struct number *figures = profile->figures;
    struct error *error = survey->error;
    return deck_solve_at_least(solver, plan, set, ZONE_HAND, 1, &figures[IN_HAND], error) &&
           deck_solve_at_least(solver, plan, set, ZONE_SEEN, 1, &figures[SEEN], error) &&
           (!plan->prizes ||
            (deck_solve_at_least(solver, plan, set, ZONE_PRIZED, 1, &figures[SOME_PRIZED], error) &&
             deck_solve_at_least(solver, plan, set, ZONE_PRIZED, MAX(profile->copies, 1),
                                 &figures[ALL_PRIZED], error))) &&
           (!profile->basic || deck_solve_forced(solver, plan, set, &figures[FORCED], error));
}

static void profile_free(struct profile *profile)
{
    for (int figure = 0; figure < FIGURES; figure++)
        number_free(&profile->figures[figure]);
}

static const struct profile *profile_of(struct survey *survey, size_t card)
{
    int group = survey->plan.card_groups.items[card];
    int copies = survey->deck->cards.items[card].copies;
    ARRAY_EACH (profile, survey->profiles)
        if (profile->group == group && profile->copies == copies)
            return profile;
    ARRAY_PUSH(
        survey->profiles,
        (struct profile){group, copies, .basic = deck_groups_have(survey->plan.basics, group)});
    bool *set = deck_new_set(survey->deck);
    set[card] = true;
    bool ok = measure(survey, set, &ARRAY_LAST(survey->profiles));
    free(set);
    return ok ? &ARRAY_LAST(survey->profiles) : NULL;
}

static struct table *odds_table(const struct survey *survey, const char *what)
{
    const struct deck_timing *timing = &survey->plan.timing;
    struct table *table = table_new(NULL, (const char *[]){what, "Copies", "In hand", NULL});
    if (timing->moment == AT_TURN)
        table_fieldf(table, NULL, "Turn %d", timing->number);
    else
        table_fieldf(table, NULL, "After %d draw%s", survey->plan.draws,
                     text_plural(survey->plan.draws));
    if (survey->plan.prizes) {
        bool life = text_equal(survey->plan.game->prize_name, "Life");
        table_field(table, NULL, life ? "In Life" : "Prized");
        table_field(table, NULL, life ? "All in Life" : "All prized");
    }
    return table;
}

static struct table *add_odds_table(struct survey *survey, const char *what)
{
    ARRAY_PUSH(survey->report->tables, odds_table(survey, what));
    return ARRAY_LAST(survey->report->tables);
}

static void add_odds(const struct survey *survey, struct table *table, json_t *entry,
                     const char *name, const struct profile *profile)
{
    table_add_text(table, name);
    table_add_count(table, profile->copies);
    for (int figure = 0; figure <= (survey->plan.prizes ? ALL_PRIZED : SEEN); figure++)
        deck_report_number(table, CELL_CHANCE, entry, figure_keys[figure],
                           &profile->figures[figure]);
}

static bool add_cards(struct survey *survey)
{
    struct report *report = survey->report;
    struct table *basics = NULL;
    if (survey->plan.basics)
        basics = report_add_table(
            report, NULL, (const char *[]){"Basic", "Copies", "Can start", "Forced to", NULL});
    struct table *table = add_odds_table(survey, "Card");
    report->data = odds_table(survey, "Card");
    for (size_t i = 0; i < survey->deck->cards.count; i++) {
        const char *name = survey->deck->cards.items[i].name;
        const struct profile *profile = profile_of(survey, i);
        json_t *entry = json_array_get(json_object_get(report->json, "cards"), i);
        if (!profile)
            return false;
        add_odds(survey, table, entry, name, profile);
        add_odds(survey, report->data, entry, name, profile);
        if (!basics || !profile->basic)
            continue;
        table_add_text(basics, name);
        table_add_count(basics, profile->copies);
        table_add_number(basics, CELL_CHANCE, &profile->figures[IN_HAND]);
        deck_report_number(basics, CELL_CHANCE, entry, figure_keys[FORCED],
                           &profile->figures[FORCED]);
    }
    return true;
}

static bool add_tags(struct survey *survey)
{
    struct strings tags = {0};
    deck_list_tags(survey->deck, &tags);
    struct table *table = tags.count ? add_odds_table(survey, "Tag") : NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < MIN(tags.count, MOST_TAGS); i++) {
        char *key = text_fold(tags.items[i]);
        bool *set = deck_tagged_set(survey->deck, key);
        struct profile profile = {.copies = deck_count_tagged(survey->deck, key)};
        json_t *entry = deck_report_entry(survey->report, "tags");
        json_object_set_new(entry, "name", json_of_text(tags.items[i]));
        json_object_set_new(entry, "count", json_integer(profile.copies));
        ok = measure(survey, set, &profile);
        add_odds(survey, table, entry, tags.items[i], &profile);
        profile_free(&profile);
        free(set);
        free(key);
    }
    strings_free(&tags);
    return ok;
}

static bool counts_lands(const struct deck *deck)
{
    return text_equal(deck->setup.game->key_tag, TAG_LAND) && deck_count_tagged(deck, TAG_LAND) > 0;
}

static void add_land_drops(struct survey *survey)
{
    struct table *table =
        report_add_table(survey->report, "As many lands as turns",
                         (const char *[]){"Turn", "Going first", "Going second", NULL});
    bool *lands = deck_tagged_set(survey->deck, TAG_LAND);
    for (int turn = 1; turn <= LAND_TURNS; turn++) {
        json_t *entry = deck_report_entry(survey->report, "land_drops");
        json_object_set_new(entry, "turn", json_integer(turn));
        table_add_count(table, turn);
        for (int second = 0; second < 2; second++) {
            struct deck_plan plan = survey->plan; /* a shallow copy, which is only read */
            struct number chance = {0};
            plan.timing = (struct deck_timing){AT_TURN, turn, second, 0};
            plan.draws = deck_timing_draws(&plan.timing, plan.game);
            bool ok =
                deck_plan_check(&plan, NULL) &&
                deck_solve_at_least(&survey->solver, &plan, lands, ZONE_SEEN, turn, &chance, NULL);
            deck_report_number(table, CELL_CHANCE, entry, second ? "second" : "first",
                               ok ? &chance : NULL);
            number_free(&chance);
        }
    }
    free(lands);
}

static void add_questions(struct report *report, struct table *table,
                          const struct deck_study *study)
{
    struct deck_solver solver = deck_study_solver(study, (int)study->saved->questions.count);
    ARRAY_EACH (saved, study->saved->questions) {
        json_t *entry = deck_report_entry(report, "questions");
        struct number chance;
        struct error error;
        json_object_set_new(entry, "name", json_of_text(saved->name));
        if (deck_solve(&solver, &saved->question, &chance, &error)) {
            deck_answers_add(table, saved->name, &chance);
            json_object_set_new(entry, "result", json_of_number(&chance));
        } else {
            strings_addf(&report->notes, "%s has no answer: %s.", saved->name, error.message);
            json_object_set_new(entry, "error", json_of_text(error.message));
        }
        number_free(&chance);
    }
}

/* Redeals until a success of chance 1 - q number q / (1 - q) on average. */
static void add_mean_mulligans(struct report *report, const struct number *mulligan)
{
    mpq_t mean;
    mpq_init(mean);
    mpq_set_ui(mean, 1, 1);
    mpq_sub(mean, mean, mulligan->exact);
    mpq_div(mean, mulligan->exact, mean);
    struct number number = number_exact(mean);
    struct strbuf note = {0};
    strbuf_add(&note, "Mulligans in a game, on average: ");
    number_format_amount(&number, &note);
    ARRAY_PUSH(report->notes, strbuf_take(&note));
    json_object_set_new(report->json, "mean_mulligans", json_of_number(&number));
    number_free(&number);
    mpq_clear(mean);
}

static void add_summary(struct survey *survey, const struct deck_study *study,
                        const struct number *mulligan, bool questions)
{
    bool mulligans = survey->plan.mulligan != MULLIGAN_NONE;
    questions &= study->saved->questions.count > 0;
    if (!mulligans && !questions)
        return;
    struct table *table = deck_answers_new(survey->report);
    if (mulligans)
        deck_answers_add(table, "Mulligan", mulligan);
    if (questions)
        add_questions(survey->report, table, study);
    if (survey->plan.basics && survey->plan.method == BASIC_REDEAL && mulligan->exact)
        add_mean_mulligans(survey->report, mulligan);
}

/* The opening hand has a column anyway, so with no time given the other looks a few turns on. */
static struct deck_timing later_timing(const struct deck *deck, struct deck_timing timing)
{
    int left = deck_size(deck) - deck->setup.hand - deck->setup.prizes - timing.extra;
    if (timing.moment == AT_OPENING_HAND && left >= USUAL_TURN)
        return (struct deck_timing){AT_TURN, USUAL_TURN, false, timing.extra};
    return timing;
}

struct report *deck_report_standard(const struct deck_study *study, bool questions,
                                    struct error *error)
{
    const struct deck *deck = &study->saved->deck;
    struct deck_study plain = {
        study->saved, NULL, {.timing = later_timing(deck, study->question.timing)}, study->cancel};
    int shares = (int)CLAMP(deck->cards.count, LEAST_SHARES, MOST_SHARES);
    struct survey survey = {
        .deck = deck, .solver = deck_study_solver(&plain, shares), .error = error};
    struct number mulligan = {0};
    bool ok = deck_plan_make(deck, &plain.question, &survey.plan, error) &&
              (survey.report = deck_report_new(study, &mulligan, error));
    if (ok)
        add_summary(&survey, study, &mulligan, questions);
    if (ok && counts_lands(deck))
        add_land_drops(&survey);
    ok = ok && add_cards(&survey) && add_tags(&survey);
    if (ok) {
        plain.question.ask = counts_lands(deck) ? TAG_LAND : NULL;
        deck_report_assume(survey.report, &plain);
    } else {
        report_free(survey.report);
    }
    ARRAY_EACH (profile, survey.profiles)
        profile_free(profile);
    ARRAY_FREE(survey.profiles);
    deck_plan_free(&survey.plan);
    number_free(&mulligan);
    return ok ? survey.report : NULL;
}
