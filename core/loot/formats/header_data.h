/* A loot model as the rows of the C arrays that header_runtime.in declares. */
#pragma once

#include "core/base/error.h"
#include "core/loot/model/model.h"

/* In this text, as in the runtime, @ and $ stand for the prefix in lower and upper case. */
struct header_data {
    struct strbuf wholes, steps, entries, pools, first_pools;
    int whole_count, step_count, entry_count, pool_count;
    size_t words;       /* of 64 bits, that the largest number needs */
    size_t ramp_stages; /* over which weights change, summed over the entries */
    size_t most_unique; /* entries in a unique pool */
};

/* Fails if the weights need too many digits. Release `out` either way. */
bool header_data_build(const struct loot_model *model, struct header_data *out,
                       struct error *error);
void header_data_free(struct header_data *data);
