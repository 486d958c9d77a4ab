/* A whole workspace at one moment. Jobs, undo steps and "as last saved" are all just references to
 * documents, which share whatever sections they have in common. Drafts work as for sections. */
#pragma once

#include "core/workspace/section.h"

/* How the file was laid out, so that a save changes only the lines that were edited. */
struct file_layout {
    bool byte_order_mark, crlf, no_final_newline;
};

struct document {
    atomic_int references;
    ARRAY(struct section *) sections;
    char *closing_comments; /* after the last row; or NULL */
    struct file_layout layout;
};

/* In place of the index of one. */
enum { EVERY_SECTION = -1 };

struct document *document_new(void);
struct document *document_draft(const struct document *document);
struct document *document_retain(const struct document *document);
void document_release(struct document *document); /* accepts NULL */

/* The index of the section of that kind and name, or of the first of that kind if `name` is NULL;
 * -1 if there is none. An exact name wins over one that differs in case or accents. */
int document_find(const struct document *document, const char *kind, const char *name);
/* The same section itself, or NULL. */
const struct section *document_section(const struct document *document, const char *kind,
                                       const char *name);
/* Adds the name of every section of that kind. */
void document_names(const struct document *document, const char *kind, struct strings *names);
/* `wanted`, or "wanted 2" and so on if that is taken. The caller frees it. */
char *document_unused_name(const struct document *document, const char *kind, const char *wanted);
bool document_equal(const struct document *a, const struct document *b);

/* These change a draft, and consume the section that they are given. */
void document_append(struct document *draft, struct section *section);
void document_replace(struct document *draft, size_t index, struct section *section);
void document_remove(struct document *draft, size_t index);
/* Replaces a section by a draft of itself, and returns that for editing. `draft` owns it. */
struct section *document_edit(struct document *draft, size_t index);
