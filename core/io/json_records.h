/* The objects of a JSON file that is too large to hold, one at a time: each line of JSON Lines, or
 * each element of an array that is the whole file or its member "data", "cards" or "data.cards". */
#pragma once

#include <jansson.h>

#include "core/base/error.h"

/* Set the first three members and zero the rest. Release with json_records_free(). */
struct json_records {
    const char *const *members; /* of a record that are kept; ends with NULL */
    bool (*receive)(void *context, const json_t *record, struct error *error);
    void *context;

    struct strbuf text;           /* of the record so far */
    size_t member;                /* where its last member starts */
    int depth, lines;             /* open brackets; line ends passed */
    int list_depth, record_depth; /* 0 outside one */
    bool in_string, escaped;
};

/* Takes the next bytes of the file, cut anywhere. */
bool json_records_feed(struct json_records *records, const char *bytes, size_t length,
                       struct error *error);
/* Fails if the file ended in the middle of a value. */
bool json_records_end(const struct json_records *records, struct error *error);
void json_records_free(struct json_records *records);
