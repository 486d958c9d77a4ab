/* What the deck model offers. */
#include "core/catalog/models.h"
#include "core/deck/formats/decklist.h"
#include "core/deck/rows/check.h"

static const struct importer *const importers[] = {&dek_importer, &ydk_importer, &decklist_importer,
                                                   NULL};
static const struct exporter *const exporters[] = {&decklist_exporter, NULL};

static const struct question_type *const questions[] = {NULL};

static void check(const struct document *document, int index, struct problems *problems)
{
    (void)index; /* LEGACY */
    deck_check_document(document, problems);
}

const struct model model_deck = {
    .kind = KIND_DECK,
    .noun = "deck",
    .questions = questions,
    .importers = importers,
    .exporters = exporters,
    .check = check,
};
