/* Going through every way to take some cards from groups, where only the counts matter. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

/* Fills hand[] with the first way to take `cards`, at most sizes[g] from group g: the way that
 * favours low groups. False if there are too few cards. */
bool deck_hand_first(const int *sizes, int groups, int cards, int *hand);
/* Steps to the next way; false after the last. */
bool deck_hand_next(const int *sizes, int groups, int *hand);
/* The number of different sets of cards that have those counts. */
void deck_hand_ways(const int *sizes, int groups, const int *hand, mpz_ptr ways);
