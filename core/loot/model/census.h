/* A model as one query sees it, ready to be worked out in many scenes. The rows of a pool that the
 * query cannot tell apart are one sort, so a long table costs little more than a short one. */
#pragma once

#include "core/base/name_index.h"
#include "core/loot/model/outcomes.h"
#include "core/loot/model/scene.h"
#include "core/loot/model/stack.h"

struct census_table;

struct census_sort {
    const struct loot_entry *entry; /* its first row; NULL for the rows that add nothing */
    struct census_table *opens;     /* or NULL */
    struct outcomes outcomes;       /* of one pick of an item, once they are needed */
    struct value mean;              /* the same; or how often it opens its table */
    struct value chance;            /* of a pick, as last worked out */
};

struct census_row {
    const struct loot_entry *entry;
    struct range stages;
    int id, sort;
};

struct census_pool {
    const struct loot_pool *pool;
    bool plain; /* a row's chance is its weight over the total; in a chance pool, never */
    ARRAY(struct census_row) rows;
    ARRAY(struct census_sort) sorts; /* the first is of the rows that add nothing */
};

/* A table as opened through certain rows. */
struct census_table {
    int table;
    unsigned through; /* see loot_score() */
    struct loot_chain chain;
    const struct loot_chain *steps;  /* NULL if it has none */
    ARRAY(struct census_pool) pools; /* those that can add something */
    char *key;

    const struct loot_scene *scene; /* that the outcomes are for */
    struct outcomes outcomes;
    struct value mean;
    double visits; /* in one opening of the first table */
};

/* It must stay where it is. */
struct loot_census {
    const struct loot_model *model;
    struct calc *calc;
    struct loot_scoring scoring;
    struct outcome_space space;
    ARRAY(struct census_table *) tables; /* each after those that it opens */
    struct name_index known;
};

/* `finest` is as for loot_scoring_init(). Results mean nothing once `calc` has run out. */
void loot_census_init(struct loot_census *census, struct calc *calc, const struct loot_model *model,
                      const struct loot_query *query, double finest);
void loot_census_free(struct loot_census *census);

/* Sets each of the pool's rows' chance of being picked in one roll. */
void census_shares(const struct loot_census *census, const struct census_pool *pool,
                   const struct loot_scene *scene, struct value *chances);

/* census_outcomes.c */
/* Of one opening. They are kept for as long as the scene is the same. */
const struct outcomes *loot_census_open(struct loot_census *census, const struct loot_scene *scene);
/* To be called when weights of that table have changed; of any, for -1. */
void loot_census_forget(struct loot_census *census, int table);
/* Of a run, whose stages the scenes cover. */
struct outcomes loot_census_run(struct loot_census *census, const struct loot_scenes *scenes,
                                struct loot_run run);
/* Of one pick. They last until loot_census_forget() or another scene. */
const struct outcomes *census_pick(struct loot_census *census, struct census_table *table,
                                   struct census_sort *sort, const struct loot_scene *scene);

/* census_unique.c */
struct outcomes census_unique(struct loot_census *census, struct census_table *table,
                              struct census_pool *pool, const struct loot_scene *scene);

/* census_mean.c: these are about the query's first count. */
struct value loot_census_mean(struct loot_census *census, const struct loot_scene *scene);
struct value loot_census_run_mean(struct loot_census *census, const struct loot_scenes *scenes,
                                  struct loot_run run);
/* Adds the derivative of the mean by each weight, by entry id. The scene is left as it was. */
void loot_census_mean_slopes(struct loot_census *census, struct loot_scene *scene, double *slopes);
