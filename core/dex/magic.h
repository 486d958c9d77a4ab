/* The facts of a Magic card, as they go on its row: from the project's own table, or from the
 * card's text. core/dex/mana.h has the languages of `cost` and `mana`. */
#pragma once

#include <stdbool.h>

#include "core/base/memory.h"

#define COST_FIELD "cost"
#define MANA_FIELD "mana"
/* A spell that can be played as a land has this tag, and `land` too. */
#define TAG_LAND_BACK "land-back"

/* Release with magic_facts_free(). */
struct magic_facts {
    struct strings tags; /* "land", "creature", "legendary" */
    char *cost;          /* "{1}{W}{W}"; NULL for a plain land, and if it is not known */
    char *mana;          /* "Plains Island, tapped"; NULL for a card that makes none */
};

/* Whether the table has the card: a commonly played land or accelerant, as "A" or "A // B" in any
 * case. If not, the facts are empty. */
bool magic_facts_by_name(const char *name, struct magic_facts *facts);
/* Adds the name of every card in the table. */
void magic_list_names(struct strings *names);

/* The members of a Scryfall object, or of one of its `card_faces`. Any may be NULL. */
struct magic_face {
    const char *name, *type_line, *cost, *text;
};

struct magic_card {
    const char *layout;
    const char *produced;       /* the letters of `produced_mana`, as "WU"; or NULL */
    struct magic_face faces[2]; /* the first two; or the object itself, and all zeros */
};

/* Never fails: what it cannot read it marks as `unread`. */
void magic_facts_read(const struct magic_card *card, struct magic_facts *facts);

void magic_facts_free(struct magic_facts *facts);
