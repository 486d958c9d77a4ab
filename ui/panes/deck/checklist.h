/* A dialog in which any number of cards are ticked in one pass. */
#pragma once

#include "ui/widgets/dialog.h"

struct check_item {
    char *name;
    int copies;
    bool ticked;
    const char *remark; /* static text; or NULL */
};

/* All zeros is an empty list. */
struct check_items {
    struct check_item *items;
    size_t count, capacity;
};

/* Takes over the items, of which there must be some, and their names. `done` gets them as they
 * stand when the user accepts; it is not called if the user cancels. The cursor starts on item
 * `first`. */
void checklist_open(struct dialogs *stack, const char *title, struct check_items items,
                    size_t first, void (*done)(void *state, const struct check_items *items),
                    void *state);
