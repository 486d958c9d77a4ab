/* Every model, for the work that may concern any of them. */
#pragma once

#include "core/io/format.h"

extern const struct model_formats loot_formats, deck_formats, speed_formats;
/* All of the above, ending with NULL. */
extern const struct model_formats *const all_formats[];

/* NULL for a kind that is not a model's. */
const struct model_formats *formats_of(const char *kind);
/* The exporter that the end of `path` names for this kind, or NULL. */
const struct exporter *exporter_for(const char *kind, const char *path);
/* Adds the problems of the whole document. */
void check_document(const struct document *document, struct problems *problems);
