/* A list to choose from, or a question with its answers. Typing narrows the list. */
#pragma once

#include "ui/widgets/dialog.h"

struct menu;

/* `chosen` gets the number of the entry, in the order of adding, after the menu has closed. It is
 * not called if the user cancels. The stack owns the menu; all strings are copied. */
struct menu *menu_open(struct dialogs *stack, const char *title,
                       void (*chosen)(void *state, size_t index), void *state);
/* `detail` may be NULL. */
void menu_add(struct menu *menu, const char *label, const char *detail);
/* An entry that one key chooses. A menu that has any is not narrowed by typing. */
void menu_add_keyed(struct menu *menu, int key, const char *label, const char *detail);
/* The last entry, which narrowing never hides. Choosing it calls `other` instead of `chosen`, with
 * what has been typed, or with "" if that was the entry's own label. */
void menu_add_other(struct menu *menu, const char *label,
                    void (*other)(void *state, const char *typed));
/* A paragraph above the entries. */
void menu_explain(struct menu *menu, const char *format, ...) PRINTF_LIKE(2, 3);
/* Starts the cursor on this entry instead of the first. */
void menu_select(struct menu *menu, size_t index);
/* Typing that word, which is borrowed, ranks the last entry as typing its whole label would. */
void menu_alias(struct menu *menu, const char *word);
