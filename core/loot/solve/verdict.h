/* Whether a table meets the goals that are saved with it. */
#pragma once

#include "core/base/cancel.h"
#include "core/loot/rows/goal.h"

/* A goal's value on some stages that are alike. */
struct loot_reading {
    struct range stages;
    double value, wanted;
    bool met;
};

struct loot_verdict {
    int row;               /* in the table's section */
    struct loot_goal goal; /* its `text` is always there */
    bool met;
    /* By rising stage. There are none if it cannot be read or worked out; then `error` says why. */
    ARRAY(struct loot_reading) readings;
    size_t worst; /* among those */
    struct error error;
};

struct loot_verdicts {
    struct loot_verdict *items;
    size_t count, capacity;
};

/* Adds a verdict for each goal of the model's first table, in the order written. */
void loot_judge_goals(struct loot_source source, const struct cancel *cancel,
                      struct loot_verdicts *verdicts);
/* Adds the verdict on a goal that need not be saved; its row is -1. */
void loot_judge_goal(struct loot_source source, const char *text, const struct cancel *cancel,
                     struct loot_verdicts *verdicts);
void loot_verdicts_free(struct loot_verdicts *verdicts);
/* Adds its worst value, as in "3.70% on stage 4"; or else why it has none. */
void loot_verdict_describe(const struct loot_verdict *verdict, struct strbuf *out);

/* For `check`: adds an error for each goal that is missed, and each goal or question that cannot be
 * read. */
void loot_check_goals(const struct document *document, struct problems *problems);
