/* What the runner needs from a thing to be simulated: a way to play one block of attempts. */
#pragma once

#include "core/base/cancel.h"
#include "core/sim/story.h"
#include "core/sim/stream.h"

/* An attempt's place in a run. */
struct run_place {
    int64_t block;
    size_t attempt;
};

struct telling {
    uint64_t seed;
    struct run_place place;
    const struct cancel *cancel;
};

struct block {
    struct stream stream; /* started by the caller */
    size_t attempts; /* to play: all of the block, or only its start if the model has counters */
    const struct cancel *cancel; /* once it is set, the rest may be left unfinished */
    uint8_t *outcomes;           /* gets an enum outcome_code for each attempt */
    double *counters;            /* added to */
    struct tally tally;          /* gets the total of the outcomes */
};

/* The first member of a model's own struct. It never changes, so any thread may play it. */
struct trial_model {
    size_t block_attempts; /* fewer where an attempt is much work */
    size_t counter_count;  /* for whatever else the model counts, such as each item */
    void (*play)(const struct trial_model *model, struct block *block);
    /* Fills an empty story with the first trial at or after the place. There must be one. */
    void (*tell)(const struct trial_model *model, const struct telling *telling,
                 struct story *story);
    void (*free)(struct trial_model *model);
};

static inline void block_record(struct block *block, size_t attempt, enum outcome_code outcome)
{
    block->outcomes[attempt] = (uint8_t)outcome;
    block->tally.trials += outcome != OUTCOME_VOID;
    block->tally.hits += outcome == OUTCOME_HIT;
}

/* Accepts NULL. */
static inline void trial_model_free(struct trial_model *model)
{
    if (model)
        model->free(model);
}
