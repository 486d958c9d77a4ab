/* The user's card data: one SQLite file, $XDG_DATA_HOME/oddsmith/cards.sqlite. The one user of
 * SQLite, which is not loaded while there is no such file. A store belongs to one thread. */
#pragma once

#include <stdint.h>

#include "core/base/error.h"
#include "core/dex/cards_record.h"

struct card_store;

/* The caller frees it. */
char *card_store_path(void);

/* For reading. NULL if there is no data, with an empty message unless something is wrong. */
struct card_store *card_store_open(struct error *error);
/* For writing. Nothing changes, for readers or after a crash, until card_store_commit(). */
struct card_store *card_store_begin(struct error *error);
bool card_store_commit(struct card_store *store, struct error *error);
void card_store_close(struct card_store *store); /* accepts NULL */

/* Adds the card's facts, and returns whether it is there. `store` and `printing` may be NULL. Among
 * the cards of one name it takes that of the printing's number, or else the newest. */
bool card_store_find(struct card_store *store, const char *game, const char *name,
                     const char *printing, struct card_facts *facts);
/* Adds a card, or replaces what was known of it. */
bool card_store_add(struct card_store *store, const struct card_entry *entry, const json_t *record,
                    struct error *error);

/* When a game's data was last downloaded, in seconds since 1970, or 0; adds what the service called
 * that version. `store` may be NULL. */
int64_t card_store_fetched(struct card_store *store, const char *game, struct strbuf *version);
bool card_store_set_fetched(struct card_store *store, const char *game, const char *version,
                            struct error *error);

/* Reads one of EDOPro's .cdb files, giving each card as a record of YGOPRODeck's. */
bool card_cdb_read(const char *path,
                   bool (*receive)(void *context, const json_t *record, struct error *error),
                   void *context, struct error *error);
