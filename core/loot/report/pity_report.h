/* The report on one pity. */
#pragma once

#include "core/base/cancel.h"
#include "core/base/error.h"
#include "core/report/report.h"
#include "core/workspace/row.h"

struct pity_report_options {
    bool cumulative; /* chart the chance of being done by each pull, not on it */
    bool by_pull;    /* add the whole distribution as a table */
};

/* Reads and solves a `pity` row. Returns NULL if it has a mistake, or is too large. */
struct report *pity_report(const struct row *row, struct pity_report_options options,
                           const struct cancel *cancel, struct error *error);
