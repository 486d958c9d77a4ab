/* What the question language (core/language/parser.h) says about cards.
 *
 *   test        "each(" term ("," term)* ")" | zone "(" expression ")" | count [comparison NUMBER]
 *   count       term | zone "(" term ")" | count "+" count       all in one zone
 *   term        name ("+" name)*
 *   zone        "hand" | "prized" | "life"
 *               | "play" | "active" | "attached" | "deck" | "discarded" | "played"
 *   name        a card or a tag, perhaps with a filter (filter.h) */
#pragma once

#include "core/deck/model/plan.h"
#include "core/language/parser.h"

enum { QUERY_MOST_SLOTS = 32 };

/* Parses an expression into one of the plan's own formulas, splitting its groups as needed. */
bool deck_query_parse(const struct deck *deck, const char *text, struct deck_plan *plan,
                      struct deck_formula *formula, struct error *error);
/* Only checks an expression, whether or not the deck could be dealt. */
bool deck_query_check(const struct deck *deck, const char *text, struct error *error);
/* Parses `term ["> " NUMBER], ...` into plan->bottom_rules. */
bool deck_query_parse_bottom(const struct deck *deck, const char *text, struct deck_plan *plan,
                             struct error *error);
/* Adds the cards that a term matches to a set (see deck_new_set). */
bool deck_query_parse_term(const struct deck *deck, const char *text, bool *set,
                           struct error *error);
/* The same for a count, which may name its zone. */
bool deck_query_parse_count(const struct deck *deck, const char *text, bool *set,
                            enum deck_zone *zone, struct error *error);
