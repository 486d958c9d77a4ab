/* Where each object of a JSON text was, which jansson does not keep. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Gives every object in `root`, which was parsed from `text`, a hidden member with its line. */
void json_mark_lines(json_t *root, const char *text);
/* The line of a marked object; else 0. */
int json_line(const json_t *object);
bool json_key_is_mark(const char *key);
void json_unmark_lines(json_t *root);
