/* Shared libraries that only some commands need, loaded on first use so as not to slow the start.
 *
 * List the functions once, as `#define FUNCTIONS(X) X(curl_easy_init) X(curl_easy_perform)`. Then
 * `LIBRARY(curl, CURL_SONAME, FUNCTIONS);` defines `curl_library`, to be loaded, and `curl`, which
 * has a pointer of the right type for each. NEED_LATER in configure.ac finds the soname. */
#pragma once

#include "core/base/error.h"

struct library_function {
    const char *name; /* NULL ends a list */
    size_t offset;    /* of its pointer */
};

struct library {
    const char *soname;
    const struct library_function *functions;
    void *pointers;
    bool loaded;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define LIBRARY_POINTER(function) __typeof__(function) *function;
#define LIBRARY_FUNCTION(function) {#function, offsetof(struct library_pointers, function)},
/* At most one in a file. */
#define LIBRARY(name, soname, FUNCTIONS)                                                        \
    static struct library_pointers {                                                            \
        FUNCTIONS(LIBRARY_POINTER)                                                              \
    } name;                                                                                     \
    static const struct library_function name##_functions[] = {FUNCTIONS(LIBRARY_FUNCTION){0}}; \
    static struct library name##_library = {soname, name##_functions, &name, false}
// NOLINTEND(bugprone-macro-parentheses)

/* Sets the pointers, unless that is done already. Any thread may call it. */
bool library_load(struct library *library, struct error *error);
