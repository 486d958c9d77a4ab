/* One table, deck or speed scenario: a kind and its rows, in the order of the file.
 *
 * Sections are reference-counted and never change once shared. To edit one, take a draft with
 * section_draft(), change that, and put it into a draft of the document. */
#pragma once

#include "core/base/memory.h"
#include "core/workspace/row.h"

#define KIND_WORKSPACE "workspace"
#define KIND_TABLE "table"
#define KIND_DECK "deck"
#define KIND_SPEED "speed"

struct section {
    atomic_int references;
    char *kind; /* lower case */
    int line;
    char *comments, *source; /* as in a row, for the [kind] line */
    ARRAY(struct row *) rows;
};

/* A new draft. It gets a `name` row unless `name` is NULL. */
struct section *section_new(const char *kind, const char *name);
/* A new draft that shares the rows of `section`. */
struct section *section_draft(const struct section *section);
struct section *section_retain(const struct section *section);
void section_release(struct section *section); /* accepts NULL */

bool section_is(const struct section *section, const char *kind);
/* The value of its `name` row, or "" if it has none. */
const char *section_name(const struct section *section);
/* The index of the first row with that key and, unless `value` is NULL, that value; or -1. */
int section_find(const struct section *section, const char *key, const char *value);
/* The first row with that key, and its value; NULL if there is none. */
const struct row *section_row(const struct section *section, const char *key);
const char *section_get(const struct section *section, const char *key);
bool section_equal(const struct section *a, const struct section *b);

/* These change a draft, and consume the row that they are given. */
void section_append(struct section *draft, struct row *row);
void section_insert(struct section *draft, size_t index, struct row *row);
void section_replace(struct section *draft, size_t index, struct row *row);
void section_remove(struct section *draft, size_t index);
/* Removes every row with that key. */
void section_remove_all(struct section *draft, const char *key);
/* Sets the value of the first row with that key, or removes the row if `value` is NULL. A new row
 * goes just under the name, where a reader of the file looks for settings. */
void section_set(struct section *draft, const char *key, const char *value);
