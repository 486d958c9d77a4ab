/* Saved pities: `pity = NAME | rate 0.6% | hard 90 ...` rows inside a [table] section. */
#pragma once

#include "core/base/name_index.h"
#include "core/loot/model/pity.h"
#include "core/workspace/document.h"

#define PITY_KEY "pity"

/* A pity and what is asked of it. */
struct pity_question {
    struct pity pity;
    int64_t pulls; /* whose chance is wanted; -1 if none */
};

enum pity_field {
    PITY_RATE,
    PITY_SOFT,
    PITY_STEP,
    PITY_HARD,
    PITY_FEATURED,
    PITY_GUARANTEE,
    PITY_COPIES,
    PITY_FROM,
    PITY_LOST,
    PITY_PULLS,
    PITY_FIELDS
};

/* As they are written in a row, and as flags. */
extern const char *const pity_field_names[PITY_FIELDS];

/* Pairs of fields, of which the first is meaningless without the second. */
enum { PITY_NEEDS = 4 };
extern const enum pity_field pity_needs[PITY_NEEDS][2];

/* Whether `text` is a value for that field, whatever the others hold. */
bool pity_field_check(enum pity_field field, const char *text, struct error *error);
/* Fails if the row lacks its rate, or has a field without another that it needs. `prefix` goes
 * before each field's name in the message. */
bool pity_row_is_complete(const struct row *row, const char *prefix, struct error *error);
/* Release `out->pity` with pity_clear(), whether this works or not. */
bool pity_row_read(const struct row *row, struct pity_question *out, struct error *error);

/* The pity of that name; or else the first in the table of that name; or the first of all if `name`
 * is NULL. */
const struct row *pity_row_find(const struct document *document, const char *name,
                                struct error *error);
/* Adds the problems of the pities of the table at `index`. `names` gathers those seen so far. */
void pity_rows_check(const struct document *document, int index, struct name_index *names,
                     struct problems *problems);
