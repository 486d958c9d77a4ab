/* What the mapping screen's keys and its drawing share. */
#pragma once

#include "core/catalog/linked.h"
#include "ui/app/mapping_screen.h"
#include "ui/widgets/report_view.h"

/* The file as one set of settings reads it. */
struct mapping_trial {
    char *path;
    struct row *settings;
    size_t table; /* whose odds are wanted, going round */

    bool ok;
    struct linked_import import;
    struct report *odds; /* NULL if there are none, and then `error` says why */
    struct error error;
};

struct mapping_screen {
    struct dialog dialog;
    struct app *app;
    enum mapping_aim aim;
    char *path;
    struct row *settings;
    struct row *source;          /* to relink; or NULL */
    struct mapping_trial *trial; /* the last that finished; or NULL */
    size_t table;
    int column, first_column; /* under the cursor, and at the left edge */
    size_t top;               /* the first row that shows, among the data */
    struct report_view odds_view;
};

void mapping_screen_draw(struct dialog *dialog, struct canvas whole);
