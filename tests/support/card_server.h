/* A stand-in for the card services on 127.0.0.1, for one test. Its first use points
 * ODDSMITH_CARDS_URL at it. A path that it does not have is a 404. */
#pragma once

#include <stddef.h>

enum reply_fault { REPLY_WHOLE, REPLY_CUT_OFF, REPLY_STALLS };

struct reply {
    const char *request; /* any part of the request, such as its path */
    const char *body;
    int status;             /* 0 for 200 */
    enum reply_fault fault; /* after half of the body */
};

/* The latest reply that fits a request is given. The strings must outlive the test. */
void card_server_add(struct reply reply);
/* Offers these JSON Lines as Scryfall does. */
void card_server_add_scryfall(struct reply cards);
/* Every request so far, with its headers and body. Valid until the test ends. */
const char *card_server_log(void);
