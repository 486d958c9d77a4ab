/* From a place in the workspace to the experiment that it stands for. */
#pragma once

#include "core/experiment/experiment.h"

/* `index` is a deck's or a table's. `subject` has the fields `question` or `ask` for a deck, and
 * `item` with `stage`, or with `run` and `per-stage`, for a table. If it names nothing that is
 * there, as after a rename, the first question or item stands in. NULL on failure. */
struct experiment *experiment_of_subject(const struct document *document, size_t index,
                                         const struct row *subject, const struct cancel *cancel,
                                         struct error *error);
