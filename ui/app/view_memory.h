/* Where the user was in a workspace, kept apart from it so that looking changes no file in git. */
#pragma once

#include "ui/app/app.h"

struct view_memory {
    char *path; /* of the file that it belongs to; NULL if there is nothing to keep */
    struct document *document;
};

/* These two need no thread in particular. Saving consumes the memory, and failing is harmless. */
struct view_memory view_memory_load(const char *path);
void view_memory_save(struct view_memory *memory);
void view_memory_free(struct view_memory *memory);

struct view_memory view_memory_note(struct app *app);
/* With an empty memory, starts each pane afresh and focuses the first that has anything to show. */
void view_memory_restore(struct app *app, const struct view_memory *memory);
