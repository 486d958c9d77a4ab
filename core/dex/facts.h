/* What is known of a trading card, as the tags and fields that its row in a deck gets. */
#pragma once

#include <stdbool.h>

#include "core/dex/magic.h"

struct card_fact {
    char *name, *value;
};

/* All zeros is an unknown card. Release with card_facts_free(). */
struct card_facts {
    char *name; /* as its publisher spells it, if card data says; else NULL */
    struct strings tags;
    ARRAY(struct card_fact) fields;
};

bool card_facts_have(const struct card_facts *facts, const char *tag);
/* Does nothing if the tag is NULL or there already. */
void card_facts_tag(struct card_facts *facts, const char *tag);
/* The first field of that name, or NULL. */
const char *card_facts_get(const struct card_facts *facts, const char *name);
/* Does nothing if the value is NULL or empty. */
void card_facts_add(struct card_facts *facts, const char *name, const char *value);
/* The same, in place of any other value. */
void card_facts_set(struct card_facts *facts, const char *name, const char *value);
/* Frees `magic`. */
void card_facts_take_magic(struct card_facts *facts, struct magic_facts *magic);
void card_facts_free(struct card_facts *facts);
