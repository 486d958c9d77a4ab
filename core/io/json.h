/* Reading and writing files of JSON. */
#pragma once

#include <jansson.h>

#include "core/base/error.h"

/* Parses JSON within the limits on depth and size. Returns a new reference, or NULL. */
json_t *import_parse_json(const char *text, struct error *error);

/* If the text is an object, makes spaces of its comments, as games allow them. Lines keep their
 * numbers. */
void json_blank_comments(char *text);

/* A new reference. Malformed bytes become U+FFFD. */
json_t *json_of_text(const char *text);
/* Adds the JSON with a line for each member of that many outer levels. jansson's own writer prints
 * 0.036 as 0.035999999999999997, and passes C1 controls through to the terminal. */
void json_write_indented(const json_t *value, int levels, struct strbuf *out);
