/* Telling a paste from keys, where the terminal does not mark it. Speed alone cannot tell: a slow
 * link, a busy machine and a script all deliver many keys at once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False for the keys that no text holds, such as Esc and ^S. */
bool pasted_may_hold(int byte);
/* Whether bytes that arrived together begin with the lines of a list, a table or prose, or with
 * JSON. A few keys with their answers, such as "aIron sword\r5\r", do not. */
bool pasted_unmarked(const char *bytes, size_t length);
