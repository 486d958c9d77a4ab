/* One card as a card database gives it: an object from Scryfall, TCGdex, pokemon-tcg-data,
 * YGOPRODeck or LorcanaJSON, known by its members. Any JSON at all may be passed. */
#pragma once

#include <jansson.h>

#include "core/dex/facts.h"

/* The members that are read, so that the rest need not be parsed or kept. Ends with NULL. */
extern const char *const card_record_members[];

/* How a card is found. It borrows from the record. Release with card_entry_free(). */
struct card_entry {
    const char *game; /* magic, pokemon, pocket, yugioh or lorcana */
    const char *name;
    const char *set, *number; /* where printings of one name differ; else "" */
    int rank;                 /* among those, higher is newer */
    struct strings aliases;   /* faces, other names, passcodes */
};

/* False for what is not a card that a deck can hold, such as a token. */
bool card_record_entry(const json_t *record, struct card_entry *entry);
void card_entry_free(struct card_entry *entry);
void card_record_facts(const json_t *record, struct card_facts *facts);

/* "A1 94" for a text such as "A1-094"; NULL if it is not one of Pocket's. The caller frees it. */
char *card_pocket_code(const char *text);
