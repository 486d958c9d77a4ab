/* The lines of a paste, however they were written. */
#pragma once

#include <stdbool.h>

#include "core/base/strbuf.h"

/* The field of a member that the line fills, or NULL. Cuts *value out of the line. */
const char *paste_field_of(char *line, char **value);
/* For a line that has no bearing on Speed, such as "Shiny" or "Tera Type: Fire": the line as
 * Showdown writes it, which the caller frees. Else NULL. */
char *paste_harmless_line(const char *line);

/* Whether the line is a whole team in Showdown's packed form, perhaps after "format]name|". */
bool paste_is_packed(const char *line);
/* Adds the lines of the same team in the usual form. */
void paste_unpack(const char *line, struct strings *lines);
