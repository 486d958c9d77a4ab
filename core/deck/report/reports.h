/* Everything that there is to see about a deck. Each returns a report that the caller frees, or
 * NULL. All but the standard report, the distribution and mid-game need a question with an `ask`.
 */
#pragma once

#include "core/deck/report/study.h"
#include "core/deck/solve/what_if.h"

enum { DECK_USUAL_TURNS = 8, DECK_MOST_TURNS = 100 };

/* The answer to the question, beside the chance of a mulligan. */
struct report *deck_report_answer(const struct deck_study *study, struct error *error);

/* The mulligan, and the odds of every card and tag; with `questions`, also the saved questions. */
struct report *deck_report_standard(const struct deck_study *study, bool questions,
                                    struct error *error);

/* The question on each turn up to `turns`, going first and second. */
struct report *deck_report_turns(const struct deck_study *study, int turns, struct error *error);

/* The distribution of a count such as "land" or "prized(basic)". */
struct report *deck_report_spread(const struct deck_study *study, const char *count,
                                  struct error *error);

/* In the last column, the row for the deck as it is starts with this mark. */
#define DECK_MARK_NOW "now"
struct report *deck_report_what_if(const struct deck_study *study,
                                   const struct what_if_request *request, struct error *error);

/* The rows of its table match the entries of "swaps" in its JSON. */
struct report *deck_report_swaps(const struct deck_study *study, struct error *error);

/* How unlucky it is for the question to hold in no more than `successes` of `games`. */
struct report *deck_report_luck(const struct deck_study *study, int games, int successes,
                                struct error *error);

/* The next `draws` cards, once those marked as seen are gone. The first table has a row for each of
 * the deck's cards; the second, if there is a question, one for each number of draws. */
struct report *deck_report_midgame(const struct deck_study *study, int draws, struct error *error);

/* Adds "17710/35879", or for an estimate its interval. */
void deck_exactly(const struct number *chance, struct strbuf *out);
/* Adds a table of answers to the report, and a row to such a table. */
struct table *deck_answers_new(struct report *report);
void deck_answers_add(struct table *table, const char *name, const struct number *chance);
