/* The syntax of the question language, which every model shares.
 *
 *   expression  all ("or" all)*
 *   all         factor ("and" factor)*
 *   factor      "not" factor | "(" expression ")" | test
 *   name        one or more words, or any text in double quotes
 *
 * A model says what a test is and what a name means, and builds its own formula in postfix order.
 * Every error has the column of the mistake. */
#pragma once

#include "core/language/token.h"

enum { QUERY_MOST_BYTES = 20000, QUERY_MOST_DEPTH = 64, QUERY_MOST_NODES = 2000 };

struct parser;

struct grammar {
    const char *names; /* what one is: "a card or a tag" */
    /* Reads a test, and adds its nodes to the formula. */
    bool (*test)(struct parser *parser);
    /* The index of the node that was added last. */
    int (*last_node)(const struct parser *parser);
    /* Adds a node for TOKEN_AND or TOKEN_OR of two others, or for TOKEN_NOT of `left`. */
    void (*combine)(struct parser *parser, enum token_kind word, int left, int right);
};

/* The first member of a model's own struct. */
struct parser {
    const struct grammar *grammar;
    const char *text;
    struct token token; /* the next one */
    int depth;
    struct error *error;
};

bool parser_begin(struct parser *parser, const struct grammar *grammar, const char *text,
                  struct error *error);
/* Fails unless the text is used up. `what_could_follow` is as in "'and' or 'or'". */
bool parser_finish(struct parser *parser, const char *what_could_follow);

bool parser_expression(struct parser *parser);
/* Adds the next name, without its quotes. */
bool parser_name(struct parser *parser, struct strbuf *name);
/* A whole number from 0 to `most`. */
bool parser_count(struct parser *parser, int most, int *number);

void parser_advance(struct parser *parser);
/* Steps past the next token if it is of that kind. */
bool parser_accept(struct parser *parser, enum token_kind kind);
/* Steps past `function(`, if that is next. */
bool parser_accept_call(struct parser *parser, const char *function);
bool parser_close_bracket(struct parser *parser);

/* Each of these is false. */
/* Says that `what` should have come next. */
bool parser_expected(const struct parser *parser, const char *what);
/* Gives the error that was just set the column of `place`, which points into the text. */
bool parser_blame(const struct parser *parser, const char *place);
#define PARSER_FAIL(parser, ...)                                                              \
    (error_set((parser)->error, 0, __VA_ARGS__), parser_blame(parser, (parser)->token.start), \
     failed())
