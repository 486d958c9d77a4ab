/* Everything that can be asked about a deck. */
#pragma once

#include "core/report/question.h"

extern const struct question_type deck_standard_question, deck_answer_question,
    deck_attacker_question, deck_turns_question, deck_distribution_question, deck_what_if_question,
    deck_swaps_question, deck_luck_question, deck_midgame_question, deck_keep_question,
    deck_mana_question, deck_changes_question;
