/* --help, made from the table of commands. */
#pragma once

#include "src/command.h"

enum status help_print(const struct command *command);
