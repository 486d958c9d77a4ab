/* A question made ready to simulate, beside the exact answer where there is one. */
#pragma once

#include "core/deck/model/effect.h"
#include "core/deck/rows/read.h"
#include "core/loot/sim/trials.h"
#include "core/loot/solve/odds.h"

/* It owns all that it points to, and never changes. */
struct experiment {
    char *subject; /* "Comfey start", "Potion on stage 2" */
    struct trial_model *model;
    bool has_exact;
    struct number exact; /* its method is exact or numerical */

    /* For a deck. */
    struct saved_deck saved;
    struct deck_question question;
    struct strings texts;   /* of the question */
    struct effects effects; /* none unless they are played */
    bool effects_idle;      /* the deck has some, but the question is about the opening hand */
    bool has_baseline;
    struct number baseline; /* the exact answer if they were not */

    /* For a loot table; else NULL. */
    struct loot_model *loot;
    struct openings openings;
    int item;
    struct loot_odds odds;
};

/* These return NULL on failure. `name` is that of a saved question, or NULL. */
struct experiment *experiment_of_deck(const struct section *section,
                                      const struct deck_question *question, const char *name,
                                      const struct cancel *cancel, struct error *error);
/* Takes over the model, also on failure. A NULL item is the first that is live. */
struct experiment *experiment_of_loot(struct loot_model *loot, struct openings openings,
                                      const char *item, const struct cancel *cancel,
                                      struct error *error);
void experiment_free(struct experiment *experiment); /* accepts NULL */
