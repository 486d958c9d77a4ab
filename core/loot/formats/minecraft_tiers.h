/* The tiered pools of Bedrock Edition, which pick an entry by its place in the list. */
#pragma once

#include "core/loot/formats/minecraft_reader.h"

/* Adds the chance of each of the pool's entries, and then that of a tier past the last if that can
 * happen. */
void minecraft_weigh_tiers(struct minecraft *reader, const json_t *pool, size_t entries,
                           struct strings *weights);
