/* What every report about a deck starts from, and the parts that they all have. */
#pragma once

#include "core/deck/rows/read.h"
#include "core/deck/solve/solve.h"
#include "core/report/report.h"

/* The note after which a report lists its assumptions, to its end. */
#define DECK_ASSUMPTIONS_HEADING "Assumptions:"

/* It borrows all that it points to. */
struct deck_study {
    const struct saved_deck *saved;
    const struct effects *effects; /* NULL to play none */
    struct deck_question question;
    const struct cancel *cancel;
};

/* A solver for a report that will hold that many answers. */
struct deck_solver deck_study_solver(const struct deck_study *study, int answers);
/* "Comfey in the opening hand". The caller frees it. */
char *deck_study_title(const struct deck_study *study);

/* A report with the deck's title, and JSON that has its game, size, cards and mulligan. The chance
 * of a mulligan also goes to *mulligan, unless that is NULL. NULL if no game can be dealt. */
struct report *deck_report_new(const struct deck_study *study, struct number *mulligan,
                               struct error *error);
/* Ends the report with the study's assumptions, as notes and in the JSON. */
void deck_report_assume(struct report *report, const struct deck_study *study);
/* The same for phrases of the caller's, which it frees. */
void deck_report_state(struct report *report, struct strings *phrases);

/* Adds a cell for a number, and the same to a JSON object. NULL is an empty cell, and null. */
void deck_report_number(struct table *table, enum cell_kind kind, json_t *object, const char *key,
                        const struct number *number);
/* Appends a new object to the array under that key of the report's JSON, and returns it borrowed.
 */
json_t *deck_report_entry(struct report *report, const char *key);
/* Gives the report a line chart whose y axis is a chance. */
struct chart *deck_report_chart(struct report *report, const char *title, const char *x_title);
