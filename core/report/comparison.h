/* Two versions of a workspace, or of whatever was imported as one, for a model to compare. */
#pragma once

#include "core/report/question.h"

/* The index of one section in each version; -1 in the version that lacks it. */
struct section_pair {
    int before, after;
};

struct comparison {
    const struct document *before, *after;
    ARRAY(struct section_pair) pairs; /* of the model's kind, never none; unchanged ones too */
    const struct row *options; /* a field for each flag, or for what the pane's cursor says */
    struct effort effort;
};

/* The key of a count that a model may put among its report's figures: of the things that held
 * before, and now do not. Any makes `diff` fail. */
#define BROKEN_KEY "broken"
