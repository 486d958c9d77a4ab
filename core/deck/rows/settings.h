/* The rows of a [deck] section, and the fields that say what is asked of it. */
#pragma once

#include "core/workspace/setting.h"

/* As flags they are applied in this order, so that a rule may name a card or tag of the flags. */
extern const struct setting deck_settings[];
/* Of a `question` row: ask, given, turn, second, draws and extra. */
extern const struct setting deck_question_fields[];
/* Of anything that is asked: those, `question` to start from a saved one, and `no-effects`.
 * deck_study_read() reads them. */
extern const struct setting deck_question_settings[];

/* For `needs`, in a question that means nothing without an expression. */
#define DECK_ASKED "ask question"

/* For `suggest`: the cards and tags, bare or quoted as an expression needs them. */
void deck_suggest_names(const struct section *section, struct strings *words);
void deck_suggest_terms(const struct section *section, struct strings *words);

/* Cuts "NAME=COUNT" at its last "=", and returns the count; NULL if there is none. */
char *deck_split_count(char *text);
