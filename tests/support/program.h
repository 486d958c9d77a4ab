/* Running the real program, named by $ODDSMITH, through the shell. */
#pragma once

#include <jansson.h>

#include "core/base/memory.h"

/* All of it is valid until the test ends. */
struct outcome {
    int status; /* 128 + N after signal N */
    const char *out, *err;
};

/* Runs a shell command in which `oddsmith` is the program under test. */
struct outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);
/* The same for a command that must succeed and print JSON. */
json_t *shell_json(const char *format, ...) PRINTF_LIKE(1, 2);

/* Follows a path such as "items.0.chance.exact". json_at() gives NULL where there is nothing; the
 * other two fail the test. */
json_t *json_at(json_t *root, const char *path);
const char *json_text_at(json_t *root, const char *path);
double json_real_at(json_t *root, const char *path);
