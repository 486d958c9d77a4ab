/* The XML parts of a workbook, for xlsx*.c alone. Names come without their prefixes. */
#pragma once

#include "core/io/container.h"

/* The first member of a reader's state. */
struct xml_reader {
    void (*start)(void *state, const char *name, const char **attributes);
    void (*end)(void *state, const char *name); /* may be NULL */
    bool stopped;                               /* set it to read no further */

    bool collecting; /* while it is set, character data goes into `text` */
    bool phonetic;   /* inside furigana */
    struct strbuf text;
};

bool xml_read_part(const struct container *container, const char *part, struct xml_reader *reader,
                   struct error *error);
/* NULL if there is none. */
const char *xml_attribute(const char **attributes, const char *name);
/* A whole number from 0; -1 for anything else, and for NULL. */
long xml_number(const char *text);

/* To be called for each start and end of an element within a string: collects its runs. */
void xml_follow_string(struct xml_reader *reader, const char *name, bool starts);
/* Turns the collected text into that of a cell: unescaped, composed and trimmed. */
void xml_finish_string(struct xml_reader *reader);
