/* Taking a file of card data into the store, however large, and all of it or nothing. */
#pragma once

#include "core/base/cancel.h"
#include "core/io/card_store.h"

enum card_stage { CARDS_ANNOUNCED, CARDS_DOWNLOADING, CARDS_READING };

/* The caller sets any of the first three members, and zeroes the rest. */
struct card_intake {
    const struct cancel *cancel;
    /* In bytes; `total` is 0 if it is not known. On the thread that does the work. */
    void (*progress)(void *context, enum card_stage stage, int64_t done, int64_t total);
    void *context;

    struct card_store *store; /* while it is being written */
    int64_t cards;            /* taken so far */
    const char *game;         /* of the last one */
};

/* JSON or JSON Lines, perhaps gzipped; an archive of pokemon-tcg-data; or a .cdb. "-" is standard
 * input. What the file does not mention stays as it was. */
bool card_import(const char *path, struct card_intake *intake, struct error *error);
/* Adds a file of JSON to intake->store, and closes the descriptor. Fails if it has no cards. */
bool card_import_json(int descriptor, struct card_intake *intake, struct error *error);
