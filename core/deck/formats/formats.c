#include "core/deck/formats/decklist.h"
#include "core/deck/rows/check.h"

static const struct importer *const importers[] = {&dek_importer, &ydk_importer, &decklist_importer,
                                                   NULL};
static const struct exporter *const exporters[] = {&decklist_exporter, NULL};

const struct model_formats deck_formats = {KIND_DECK, "deck", importers, exporters,
                                           deck_check_document};
