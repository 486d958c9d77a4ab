#include "core/deck/model/names.h"

size_t deck_names_complete(const struct deck *deck, const char *text, struct strings *choices)
{
    struct strings names = {0};
    ARRAY_EACH (card, deck->cards)
        strings_add(&names, card->name);
    deck_list_tags(deck, &names);

    size_t start = names_complete(&names, text, choices);
    strings_free(&names);
    return start;
}
