/* Which changes a deck is open to: within its game's limits, and leaving the locked cards alone. */
#pragma once

#include "core/deck/solve/aims.h"

enum { LEEWAY_MOST_ROWS = 2000 };

struct card_leeway {
    int copies;
    int spare, room; /* the copies that may go, and come */
    int single;      /* the family of which a deck may have one card, from 1; or 0 */
    int kind;        /* the cards of one kind are all the same to the questions and the limits */
};

/* Release with leeway_free(). */
struct leeway {
    ARRAY(struct card_leeway) cards; /* the deck's, and last its blanks */
    int kinds;
};

/* `locked` is a set of cards (see deck_new_set). Blanks may come only where there are some. */
struct leeway leeway_new(const struct saved_deck *saved, const bool *locked, bool blanks_locked);
/* The set of the cards that may come. The caller frees it. */
bool *leeway_arrivals(const struct leeway *leeway);
/* Fills in the kinds, once the aims are prepared. */
void leeway_sort(struct leeway *leeway, const struct aims *aims);
void leeway_free(struct leeway *leeway);

/* The card of that kind that is next to go, or to come, after those changes: a blank, or else the
 * one with most copies. -1 if none may, or if that would undo one of the changes. */
int leeway_next_out(const struct leeway *leeway, const struct variant *variant, int kind);
int leeway_next_in(const struct leeway *leeway, const struct variant *variant, int kind);
/* Makes `next` the variant with one more change, between those kinds; false if there is none. */
bool leeway_extend(const struct leeway *leeway, const struct variant *variant, int out, int in,
                   struct variant *next);
