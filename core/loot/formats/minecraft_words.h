/* What players call the conditions that only the game can judge. */
#pragma once

#include <jansson.h>

#include "core/base/strbuf.h"

/* Adds words such as "open water" or "age 7" for a condition of that type to an empty buffer;
 * nothing if it has no short ones. */
void minecraft_add_words(const char *type, const json_t *test, struct strbuf *out);
