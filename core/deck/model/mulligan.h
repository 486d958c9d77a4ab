/* How the opening hand is settled. The player's decisions are made here, for the exact engine and
 * the simulator alike. A hand is a count for each group. By plan->mulligan:
 *
 * MULLIGAN_NONE       Deal `hand` cards.
 * MULLIGAN_FOR_BASIC  By plan->method:
 *   BASIC_REDEAL      Shuffle everything back and deal again, until the hand has one of `basics`.
 *   BASIC_FIRST       Take one of the Basics, all equally likely; deal the rest from what is left.
 *   BASIC_SWAP        If the hand has no Basic, exchange one of its cards, at random, for one of
 *                     the Basics, at random, and shuffle the deck.
 * MULLIGAN_REDEAL     Until deck_keeps(), shuffle everything back and deal again.
 * MULLIGAN_LONDON     The same, and then deck_bottom(). Bottomed cards are never seen or drawn.
 * MULLIGAN_PARTIAL    Unless deck_keeps(): put aside every card outside the groups that the keep
 *                     rule names (deck_formula_groups(&plan->keep, DECK_ZONES)), draw as many, then
 *                     shuffle the cards put aside into the deck. */
#pragma once

#include "core/deck/model/plan.h"

/* Whether a full hand, dealt after `taken` mulligans, is kept. The last one allowed always is. */
bool deck_keeps(const struct deck_plan *plan, const int *hand, int taken);

/* How many cards a hand that is kept after `taken` mulligans must bottom. */
int deck_cards_to_bottom(const struct deck_plan *plan, int taken);
/* How many of those `cards` are lands under Karsten's policy. */
int deck_karsten_lands_to_bottom(const struct deck_plan *plan, const int *hand, int cards);
