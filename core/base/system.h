/* What not every system has. configure defines LACKS_X for each X that it does not find, and for
 * all of them after --enable-portable. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A pipe that never blocks and is closed on exec. Sets errno on failure. */
bool system_pipe(int ends[2]);
/* The last `byte` among the first `length` of `text`; or NULL. */
char *system_find_last(char *text, char byte, size_t length);
/* Those that this process may run on; at least 1. */
int processor_count(void);

/* The calling thread's; a larger number runs later. */
int system_niceness(void);
/* Lets other threads run before the calling one, as far as the system allows. */
void system_give_way(int niceness);
