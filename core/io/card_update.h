/* The services that publish card data, and downloading from them. */
#pragma once

#include "core/io/card_import.h"

struct card_service {
    const char *game; /* as card data calls it; NULL ends the list */
    const char *title, *provider;
    int megabytes; /* roughly, for when the service does not say */

    /* A small request that comes first; or NULL. Its reply has these members, where not NULL. */
    const char *listing, *version_member, *address_member, *size_member;
    const char *address;
    const char *queries[2]; /* to post to the address, one after the other; or none */
};

extern const struct card_service card_services[];

/* For a game of card data; "pocket" comes with "pokemon". NULL if no service has it. */
const struct card_service *card_service_for(const char *game);
/* Whether it was downloaded within the last day, for which the services ask that it be kept. */
bool card_data_is_fresh(const struct card_service *service);
/* Downloads the game's data, unless it is fresh or the service has nothing newer: then
 * intake->cards stays 0. Announces the size first, with a `done` of 1 if it is exact. A failure
 * leaves the old data whole. */
bool card_update(const struct card_service *service, struct card_intake *intake,
                 struct error *error);
