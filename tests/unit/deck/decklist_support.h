/* Importing a decklist in a test. What these return is valid until the test ends. */
#pragma once

#include "core/catalog/import.h"
#include "tests/support/test.h"

/* Each fails the test unless the text or file is a deck. */
const struct imported *deck_from_text(const char *text);
const struct imported *deck_from_file(const char *path);

const struct section *imported_deck(const struct imported *imported);
/* The deck's rows after its name, as a workspace has them. */
const char *imported_rows(const struct imported *imported);
/* Every problem, one to a line. */
const char *imported_problems(const struct imported *imported);
/* The copies on the rows with that key, and with that tag unless it is NULL. */
int imported_copies(const struct imported *imported, const char *key, const char *tag);
