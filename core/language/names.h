/* The names inside an expression, which need not be complete or correct. */
#pragma once

#include "core/base/memory.h"

/* Adds each name that the text mentions, folded. `text` may be NULL. */
void names_in(const char *text, struct strings *names);
/* The text with every mention of one name changed to another. The caller frees it. */
char *names_replaced(const char *text, const char *old, const char *fresh);

/* Adds those of `names` that could finish the name that `text` ends in, quoted as needed, and
 * returns the offset at which that name starts. Names that start with what was typed come before
 * those that contain it. */
size_t names_complete(const struct strings *names, const char *text, struct strings *choices);
