/* Decks for tests, written as the rows of a [deck] section. */
#pragma once

#include "core/deck/model/plan.h"
#include "core/deck/rows/read.h"
#include "tests/support/test.h"

/* All of these are valid until the test ends, and fail the test on a mistake. */
const struct section *section_of(const char *rows_format, ...) PRINTF_LIKE(1, 2);
const struct saved_deck *saved_deck_of(const struct section *section);
struct deck_plan *plan_of(const struct section *section, struct deck_question question);
mpq_srcptr exact_chance(const struct section *section, struct deck_question question);
/* The rows as they would be saved. */
const char *rows_of(const struct section *section);

#define ASK(...) ((struct deck_question){.ask = __VA_ARGS__})
#define ON_TURN(turn) .timing = {.moment = AT_TURN, .number = (turn)}
