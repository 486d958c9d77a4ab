/* Writing a section or a chart to a file. Each is an action on the `struct app`. */
#pragma once

void exporting_section(void *state);
void exporting_chart(void *state);
