/* Texts that are made from the tables of commands and actions when the program is built. */
#pragma once

#include "core/base/strbuf.h"
#include "src/command.h"

/* The part of the man page that lists the commands and the keys. */
void reference_man(struct strbuf *out);
/* docs/keys.md */
void reference_keys(struct strbuf *out);
/* docs/settings.md */
void reference_settings(struct strbuf *out);
/* Adds a table of texts under its title. With over two columns, all but the last are code. */
void markdown_add_table(struct strbuf *out, const struct table *table);

void reference_bash(struct strbuf *out);
void reference_zsh(struct strbuf *out);
void reference_fish(struct strbuf *out);
