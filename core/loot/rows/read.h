/* From a document's [table] sections to a model. docs/loot.md describes the rows. */
#pragma once

#include "core/loot/model/model.h"
#include "core/workspace/document.h"

/* What a caller lays over the settings that a table holds. All zeros changes nothing. */
struct loot_context {
    const struct section *outer; /* borrowed: a table whose settings hold instead; or NULL */
    char *luck;                  /* as typed; or NULL */
    struct strings levels;       /* "looting=3" */
    struct strings assumed;      /* switches to turn on, or "all" */
    struct strings denied;       /* switches to turn off */
    struct strings where;        /* "COLUMN=VALUE" or "COLUMN!=VALUE": the rows to keep */
    bool variants;               /* keeps them apart, whatever the table says */
};

/* Whether its luck and levels can be read. */
bool loot_context_check(const struct loot_context *context, struct error *error);
void loot_context_free(struct loot_context *context);

/* Reads the table at `index` and every table that it reaches, under that table's settings and
 * `context`, which may be NULL. Rows that are switched off or filtered out are not in the model.
 * Returns NULL at the first mistake. Release the model with loot_model_free(). */
struct loot_model *loot_read(const struct document *document, size_t index,
                             const struct loot_context *context, struct error *error);

/* The same, but never fails: a row with a mistake is left out, and added to `problems`. */
struct loot_model *loot_read_leniently(const struct document *document, size_t index,
                                       const struct loot_context *context,
                                       struct problems *problems);

/* Leniently reads every table of the document into one model, in order, with no settings. */
struct loot_model *loot_read_all(const struct document *document, struct problems *problems);
