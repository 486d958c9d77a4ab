/* The lines that divide a decklist: `Pokémon: 12`, `##Trainer Cards - 18`, `SIDEBOARD:`. */
#pragma once

#include "core/deck/formats/decklist.h"

struct heading {
    const char *words; /* every spelling, folded, each between bars */
    enum pile pile;
    const char *tag;  /* for the cards under it; or NULL */
    const char *game; /* that it points to; or NULL */
};

/* The heading of that name, in any case; or NULL. */
const struct heading *heading_named(const char *name);
/* The same for a whole line, whatever its decoration and its count. */
const struct heading *heading_of_line(const char *line);
/* Whether the line only adds the list up, as `Total Cards: 60` does. */
bool heading_is_total(const char *line);
