/* One opening hand, kept or given up. Both answers are exact, and play no effects. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/number.h"
#include "core/deck/model/deck.h"

/* Reads "2 Island, Opt, blank" as the copies of each card, and last of the blanks. The start of a
 * name will do. The caller frees the result; NULL unless it is a whole hand of this deck. */
int *deck_hand_parse(const struct deck *deck, const char *text, struct error *error);

/* All zeros is an empty one. The caller frees both numbers. */
struct keep_odds {
    struct number keep, mulligan;
    bool may_mulligan;
    int bottomed, replaced; /* cards, by the London mulligan and by Lorcana's */
};

/* Any mulligan after this one follows the deck's keep rule. */
bool keep_solve(const struct deck *deck, const struct deck_question *question, const int *hand,
                const struct cancel *cancel, struct keep_odds *odds, struct error *error);
