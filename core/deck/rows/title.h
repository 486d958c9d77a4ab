/* A name for a list that came without one. */
#pragma once

#include "core/workspace/section.h"

/* Its commander, or else the two cards that mark it most: "Dragapult ex / Dusknoir". The caller
 * frees it. NULL if the deck has no cards. */
char *deck_title_from_cards(const struct section *section);
