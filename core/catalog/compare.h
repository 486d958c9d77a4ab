/* What changed between two versions: their sections are paired here, and each model's `compare`
 * says what moved. */
#pragma once

#include "core/catalog/models.h"

/* Compares the sections of every model that can, or only those called `name` unless that is NULL.
 * Sections are paired by name; where each version has just one of a kind, those two are a pair.
 * The caller frees the report; NULL on failure. */
struct report *compare_documents(const struct document *before, const struct document *after,
                                 const char *name, const struct row *options, struct effort effort,
                                 struct error *error);

/* The same in a pane, against the workspace as last saved or a file. For the list of questions of
 * any model that has a `compare`. */
extern const struct question_type compare_question;
