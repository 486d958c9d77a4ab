/* The facts of a Pokémon TCG or Pocket card that follow from its name, with no card data.
 *
 * Tags: pokemon, basic, stage1, stage2, rule-box, ex, v, tera and a type such as grass; trainer,
 * item, tool, supporter, stadium; energy, basic-energy; ace-spec.
 * Fields: hp; from, the previous stage; base, the Basic under a Stage 2. */
#pragma once

#include "core/dex/cards.h"
#include "core/dex/facts.h"

/* `is_pokemon` is what the list says of it. Pocket's cards get no HP or type. */
void pokemon_card_facts(const char *name, enum verdict is_pokemon, bool pocket,
                        struct card_facts *facts);

/* The English name of a Trainer, without accents; for any other card, its own. The caller frees it.
 */
char *pokemon_trainer_english(const char *name);

/* The names in the tables, for checking them: each Trainer and Energy, and each Pokémon that has an
 * HP. Those without a Japanese name are left out of the second list. */
void pokemon_card_names(struct strings *english, struct strings *japanese);
