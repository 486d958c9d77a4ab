/* The arguments that `deck` and `sim deck` share. */
#pragma once

#include "core/deck/rows/read.h"
#include "src/command.h"

/* The cards, the set-up and the question. List input_flags beside it. */
extern const struct setting deck_flags[];

/* Release with deck_request_free(), whether it was read or not. */
struct deck_request {
    const char *path;        /* of the file, for messages; or NULL */
    struct saved_deck saved; /* the file's deck with the flags applied; it holds the section */
    /* From --query or --question. With neither, `ask` is NULL and only the timing is set. It
     * borrows from the arguments and from `saved`. */
    struct deck_question question;
    const struct saved_question *named; /* the one that --question picked; or NULL */
};

/* Prints warnings, and on failure the reason, and returns the status to exit with. */
enum status deck_request_read(const struct args *args, struct deck_request *request);
void deck_request_free(struct deck_request *request);

/* Prints a failure to plan or solve the request's question, pointing at the column of a mistake. */
enum status deck_request_fail(const struct deck_request *request, const struct error *error);
/* The same for a mistake in some other expression. `path` and `expression` may be NULL. */
enum status deck_fail_in(const char *path, const char *expression, const struct error *error);
