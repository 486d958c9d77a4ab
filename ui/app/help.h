/* Pages to read. Each is an action on the `struct app`. */
#pragma once

void help_keys(void *state);
void help_messages(void *state);
