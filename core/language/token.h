/* The words of the question language. */
#pragma once

#include "core/base/error.h"

enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_QUOTED,
    TOKEN_UNCLOSED, /* a quoted name that runs to the end */
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_NOT,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_PLUS,
    TOKEN_COMMA,
    TOKEN_AT_LEAST, /* the comparisons, from here to the last */
    TOKEN_AT_MOST,
    TOKEN_MORE,
    TOKEN_FEWER,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
};

struct token {
    enum token_kind kind;
    const char *start, *end; /* in the text, quotes included */
};

/* The token that starts at `text`, after any spaces. Every text is a run of tokens. */
struct token token_read(const char *text);
/* A word stretched over the words that follow it, as in Nest Ball; any other token as it is. */
struct token token_whole_name(struct token token);
/* Whether it is this word, in any case; and whether a bracket then opens. */
bool token_is_word(struct token token, const char *word);
bool token_is_call(struct token token, const char *function);
/* Adds what a word or a quoted name says, without its quotes and escapes. */
void token_add_text(const struct token *token, struct strbuf *out);
/* Adds a name as it must be typed in a question, quoted if need be. */
void token_quote_name(const char *name, struct strbuf *out);
