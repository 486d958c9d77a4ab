/* The `:` list of every action and view, by name. An action on the `struct app`. */
#pragma once

void palette_open(void *state);
