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

/* Lines gathered under titles, which keep the order of their first use. Starts zeroed. */
struct groups {
    struct strings titles;
    ARRAY(struct strbuf) bodies;
};

void groups_add(struct groups *groups, const char *title, const char *line);
/* Adds each title, after `heading`, and its lines; then frees the groups. */
void groups_finish(struct groups *groups, const char *heading, struct strbuf *out);

void reference_bash(struct strbuf *out);
void reference_zsh(struct strbuf *out);
void reference_fish(struct strbuf *out);
