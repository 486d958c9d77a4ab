/* Asking for the name of a file, and speaking of files. */
#pragma once

#include "ui/app/app.h"
#include "ui/widgets/prompt.h"

/* Opens the prompt with completion of file names, and the app as its state. */
void path_prompt_open(struct app *app, struct prompt_spec spec);
/* The typed path made ready for use, to be freed; or NULL if it is empty or, with `must_exist`,
 * neither an ordinary file nor a folder. */
char *path_prompt_check(const char *typed, bool must_exist, struct error *error);
/* The same for a path that must exist, but the start of one file's name stands for that file. */
char *path_prompt_find(const char *typed, struct error *error);

/* `path` may be NULL. */
void say_error(struct app *app, const char *path, const struct error *error);
/* Keeps each problem for `!`, and then says what was done and the worst of them. */
void say_outcome(struct app *app, const char *path, const struct problems *problems,
                 const char *format, ...) PRINTF_LIKE(4, 5);
