/* What every answer about a deck starts from. */
#pragma once

#include "core/deck/model/effect.h"
#include "core/deck/model/phrase.h"
#include "core/deck/rows/read.h"
#include "core/deck/rows/settings.h"
#include "core/report/question.h"

/* Release with deck_study_free(), whether it was read or not. */
struct deck_study {
    struct saved_deck saved;
    struct effects effects; /* none under `no-effects` */
    /* It borrows from the inquiry. With neither `ask` nor `question`, only its timing is set. */
    struct deck_question question;
    const struct saved_question *named; /* the one that `question` picked; or NULL */
    struct deck_phrase phrase;          /* what the question borrows, if `ask` was one */
    struct strbuf text;                 /* room for an expression that a report makes up */
    struct problems problems;           /* of the rows, on the screen */
    const struct cancel *cancel;
};

/* For an inquiry whose settings include deck_question_settings. A row with a mistake fails it, but
 * on the screen that row is only left out. */
bool deck_study_read(const struct inquiry *inquiry, struct deck_study *study, struct error *error);
void deck_study_free(struct deck_study *study);

/* For a failure to plan or solve: a mistake in an expression gets its column into the message, and
 * the line of the row that holds it. */
void deck_study_place_error(const struct deck_study *study, struct error *error);
