/* A sheet's first rows with a role above each column, beside the odds that they give. */
#pragma once

#include "ui/app/app.h"

/* What accepting it does with the file. */
enum mapping_aim { MAPPING_IMPORTS, MAPPING_OPENS, MAPPING_RELINKS };

/* `settings` are the import's; to relink, they are the source row of the tables. */
void mapping_screen_open(struct app *app, const char *path, const struct row *settings,
                         enum mapping_aim aim);
/* An action on the `struct app`: for the table in view. */
void mapping_screen_ask(void *state);
