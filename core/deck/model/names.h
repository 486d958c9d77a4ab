/* The names that a question about a deck can use. */
#pragma once

#include "core/deck/model/deck.h"
#include "core/language/names.h"

/* names_complete(), with the deck's cards and tags. */
size_t deck_names_complete(const struct deck *deck, const char *text, struct strings *choices);
