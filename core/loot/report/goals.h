/* What the reports of a table's saved goals and questions have for a view. */
#pragma once

#include "core/report/report.h"

/* The `workings` of each: a line for every saved row, in the order written. */
struct loot_lines {
    struct loot_line {
        int row; /* in the section */
        enum mark mark;
        bool failed; /* the answer says why there is none */
        char *answer;
        struct chart *chart; /* or NULL */
    } * items;
    size_t count, capacity;
};

/* The `workings` of a tuning on the screen: what each of its `ways` would do. */
struct loot_previews {
    struct report **items;
    size_t count, capacity;
};
