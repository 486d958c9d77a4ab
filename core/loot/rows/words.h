/* Reading a formula a word at a time, and the numbers in it that depend on a level. */
#pragma once

#include "core/loot/rows/scope.h"

struct words {
    struct loot_scope *scope;
    struct error *error;
    const char *rest;
    struct strbuf word; /* the current one: a bracket, a comma, or what lies between spaces */
    bool quoted;
    int depth; /* of brackets */
};

/* Call words_close() whether or not this fails. */
bool words_open(struct words *words, struct loot_scope *scope, const char *text,
                struct error *error);
/* Returns `ok`, unless words are left over. */
bool words_close(struct words *words, bool ok);

void words_next(struct words *words);
/* Steps past the current word if it is that one, in any case. */
bool words_accept(struct words *words, const char *word);
/* Steps past `name(`. */
bool words_accept_call(struct words *words, const char *name);
bool words_expect(struct words *words, const char *word);
/* Fails, saying that `wanted` should have come here. */
bool words_missing(struct words *words, const char *wanted);
bool words_at_number(const struct words *words);
bool words_at_name(const struct words *words);

/* A level's name. */
bool words_level(struct words *words, int *level);
/* `2`, `1 per looting`, `2 + 1 per looting` or `1 2 4 by looting`. */
bool words_levelled(struct words *words, mpq_ptr value);
