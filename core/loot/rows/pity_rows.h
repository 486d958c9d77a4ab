/* Saved pities: `pity = NAME | rate 0.6% | hard 90 ...` rows inside a [table] section. */
#pragma once

#include "core/base/name_index.h"
#include "core/loot/model/pity.h"
#include "core/workspace/document.h"
#include "core/workspace/setting_check.h"

#define PITY_KEY "pity"

/* A pity and what is asked of it. */
struct pity_question {
    struct pity pity;
    int64_t pulls; /* whose chance is wanted; -1 if none */
};

enum { PITY_FIELDS = 10 };
extern const struct setting pity_fields[PITY_FIELDS + 1];
/* Which fields a whole pity must have together. Flags that override a saved one need not. */
extern const struct setting pity_relations[];

/* Release `out->pity` with pity_clear(), whether this works or not. */
bool pity_row_read(const struct row *row, struct pity_question *out, struct error *error);

/* The table that has a pity of that name; or else the table of that name, if it has any; or the
 * first that has any, if `name` is NULL. -1 if there is none. */
int pity_locate(const struct document *document, const char *name, struct error *error);
/* The table's pity of that name, or else its first; NULL if it has none. */
const struct row *pity_row_find(const struct section *table, const char *name);
/* Adds the problems that the fields' own checks do not show. `names` gathers those seen so far. */
void pity_rows_check(const struct section *table, struct name_index *names,
                     struct problems *problems);
