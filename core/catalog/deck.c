/* What the deck model offers. */
#include "core/base/text.h"
#include "core/catalog/compare.h"
#include "core/deck/formats/decklist.h"
#include "core/deck/report/diff.h"
#include "core/deck/report/questions.h"
#include "core/deck/rows/check.h"
#include "core/deck/rows/effect_rows.h"
#include "core/deck/rows/settings.h"

static const struct importer *const importers[] = {&dek_importer,       &ydk_importer,
                                                   &deck_code_importer, &deck_sheet_importer,
                                                   &decklist_importer,  NULL};
static const struct exporter *const exporters[] = {&decklist_exporter, NULL};

static const struct question_type *const questions[] = {
    &deck_standard_question,     &deck_answer_question,
    &deck_attacker_question,     &deck_turns_question,
    &deck_distribution_question, &deck_swaps_question,
    &deck_changes_question,      &deck_what_if_question,
    &deck_luck_question,         &deck_midgame_question,
    &deck_keep_question,         &deck_mana_question,
    &compare_question,           NULL};

static bool outgrows_format_1(const struct section *section)
{
    const struct deck_game *game = deck_game_of(section);
    return effect_rows_need_player(section) || (game && text_equal(game->name, "brawl"));
}

const struct model model_deck = {
    .kind = KIND_DECK,
    .noun = "deck",
    .settings = deck_settings,
    .questions = questions,
    .importers = importers,
    .exporters = exporters,
    .check = deck_check,
    .compare = deck_compare_lists,
    .outgrows_format_1 = outgrows_format_1,
};
