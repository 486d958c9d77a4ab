#include "core/io/deck/decklist.h"
#include "core/workspace/deck/check.h"

static const struct importer *const importers[] = {&dek_importer, &ydk_importer, &decklist_importer,
                                                   NULL};
static const struct exporter *const exporters[] = {&decklist_exporter, NULL};

const struct model_formats deck_formats = {KIND_DECK, "deck", importers, exporters,
                                           deck_check_document};
