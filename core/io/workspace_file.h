/* The workspace as INI. docs/workspace.md describes the format. */
#pragma once

#include "core/base/error.h"
#include "core/workspace/document.h"

/* A workspace says the oldest format that will do. */
enum { WORKSPACE_FIRST_FORMAT = 1, WORKSPACE_FORMAT = 2 };

/* Whether `text` has one of our section headers. */
bool workspace_recognise(const char *text);

/* Counts the rows without building any, so that a file past the limit is refused at once. */
bool workspace_rows_fit(const char *text, struct error *error);

/* Reads decoded text. All of it is understood or the result is NULL; what the rows mean is left to
 * the models. */
struct document *workspace_parse(const char *text, struct error *error);

/* Adds the file's bytes. Rows that were read and never edited are written exactly as they were. */
void workspace_write(const struct document *document, struct strbuf *out);

/* The workspace that a new user starts with, compiled in from share/examples. */
extern const unsigned char workspace_examples[];
