/* What the loot model offers. */
#include "core/catalog/compare.h"
#include "core/loot/formats/formats.h"
#include "core/loot/report/diff.h"
#include "core/loot/report/questions.h"
#include "core/loot/rows/check.h"
#include "core/loot/rows/pity_rows.h"
#include "core/loot/rows/rows.h"
#include "core/loot/rows/settings.h"
#include "core/loot/solve/banner.h"
#include "core/loot/solve/verdict.h"

static const struct importer *const importers[] = {&loot_csv_importer, &loot_json_importer,
                                                   &minecraft_importer, NULL};
static const struct exporter *const exporters[] = {
    &loot_csv_exporter, &loot_tsv_exporter, &loot_json_exporter, &loot_header_exporter, NULL};

static const struct question_type *const questions[] = {&loot_odds_question,
                                                        &loot_query_question,
                                                        &loot_distribution_question,
                                                        &loot_goals_question,
                                                        &loot_saved_question,
                                                        &loot_retune_question,
                                                        &loot_run_question,
                                                        &loot_map_question,
                                                        &loot_item_question,
                                                        &loot_target_question,
                                                        &loot_collect_question,
                                                        &loot_totals_question,
                                                        &loot_tune_question,
                                                        &loot_sources_question,
                                                        &pity_question_type,
                                                        &compare_question,
                                                        NULL};

static bool outgrows_format_1(const struct section *section)
{
    ARRAY_EACH (row, section->rows) {
        if (loot_row_is_candidate(*row) && loot_has_points(loot_row_weight(*row)))
            return true;
        if (row_is(*row, PITY_KEY) && pity_row_outgrows_format_1(*row))
            return true;
    }
    return false;
}

/* A missed goal fails the whole file's check, but is no reason to doubt another answer. */
static void check(const struct document *document, int index, struct problems *problems)
{
    loot_check(document, index, problems);
    if (index == EVERY_SECTION) {
        loot_check_goals(document, problems);
        banner_check_all(document, problems);
    }
}

const struct model model_loot = {
    .kind = KIND_TABLE,
    .noun = "loot table",
    .settings = table_settings,
    .questions = questions,
    .importers = importers,
    .exporters = exporters,
    .check = check,
    .compare = loot_compare,
    .outgrows_format_1 = outgrows_format_1,
};
