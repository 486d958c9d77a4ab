/* The actions that work in every pane. Their state is the `struct app`. */
#pragma once

#include "ui/term/action.h"

extern const struct action global_actions[];
