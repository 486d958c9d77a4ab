/* Every model, for the work that may concern any of them. */
#pragma once

#include "core/io/format.h"
#include "core/report/comparison.h"

/* Everything that differs between the kinds of section. The lists end with NULL. */
struct model {
    const char *kind;
    const char *noun; /* "loot table" */
    const struct setting *settings;
    const struct question_type *const *questions;
    const struct importer *const *importers;
    const struct exporter *const *exporters;
    /* Adds the problems of the section at `index` and of those that it rests on; or, for
     * EVERY_SECTION, of all of this kind. */
    void (*check)(const struct document *document, int index, struct problems *problems);
    /* Whether a program that knows only format 1 would misread the section. Optional. */
    bool (*outgrows_format_1)(const struct section *section);
    /* What moved between two versions of its sections: a report to be freed, or NULL. Optional. */
    struct report *(*compare)(const struct comparison *comparison, struct error *error);
};

extern const struct model model_loot, model_deck, model_speed;
/* All of the above, ending with NULL. */
extern const struct model *const all_models[];

/* NULL for a kind that is not a model's. */
const struct model *model_of(const char *kind);
/* The exporter that the end of `path` names for this kind, or NULL. */
const struct exporter *exporter_for(const char *kind, const char *path);
/* Adds the problems of the whole document. */
void check_document(const struct document *document, struct problems *problems);
/* A new reference to the document as it is to be written: with its `format` raised if it must be.
 */
struct document *document_for_file(const struct document *document);
