/* Reading JSON. */
#pragma once

#include <jansson.h>

#include "core/base/error.h"

/* Parses JSON within the limits on depth and size. Returns a new reference, or NULL. */
json_t *import_parse_json(const char *text, struct error *error);
