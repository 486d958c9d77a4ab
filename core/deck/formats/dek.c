/* MTGO's .dek: XML with one <Cards Quantity= Sideboard= Name=> for each printing. */
#include <expat.h>
#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/formats/decklist.h"

struct reader {
    XML_Parser parser;
    int lines_skipped, depth;
    struct decklist list;
    struct problems *problems;
    struct error *error;
    bool failed;
};

static int current_line(const struct reader *reader)
{
    return reader->lines_skipped + (int)XML_GetCurrentLineNumber(reader->parser);
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcasecmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static bool read_card(const char **attributes, struct listing *card, struct error *error)
{
    const char *name = attribute(attributes, "Name", "");
    bool sideboard;
    if (!name[strspn(name, " \t\r\n")] || strlen(name) > DECKLIST_LONGEST_LINE)
        return FAIL(error, "a card needs a Name of 1 to %d bytes", DECKLIST_LONGEST_LINE);
    if (!parse_int(attribute(attributes, "Quantity", ""), 0, DECK_MOST_CARDS, &card->copies, error))
        return FAIL_WITHIN(error, 0, "Quantity");
    if (!parse_boolean(attribute(attributes, "Sideboard", "false"), &sideboard, error))
        return FAIL_WITHIN(error, 0, "Sideboard");
    card->pile = sideboard ? PILE_SIDEBOARD : PILE_LIBRARY;
    card->name = text_tidy(name);
    replace_string(&card->name, text_trim(card->name));
    return true;
}

static void start_element(void *context, const char *element, const char **attributes)
{
    enum { DEEPEST = 32 };
    struct reader *reader = context;
    struct listing card = {.line = current_line(reader)};
    struct error cause;
    if (++reader->depth > DEEPEST) {
        error_set(reader->error, card.line, "XML nested deeper than the limit of %d", DEEPEST);
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    } else if (strcasecmp(element, "Cards") != 0) {
        return;
    } else if (!read_card(attributes, &card, &cause)) {
        decklist_pass_over(&reader->list, card.line, cause.message, reader->problems);
    } else {
        ARRAY_PUSH(reader->list.cards, card);
    }
}

static void end_element(void *context, const char *element)
{
    (void)element;
    ((struct reader *)context)->depth--;
}

static enum likeness recognise(const struct source *source)
{
    const char *text = source->text + strspn(source->text, " \t\n");
    return *text == '<' && strcasestr(text, "<Deck") ? LIKENESS_CERTAIN : LIKENESS_NONE;
}

static bool parse(struct reader *reader, const char *text)
{
    if (!decklist_check_size(text, reader->error))
        return false;
    /* Entities could blow a small file up without end, and no .dek declares any. */
    if (strstr(text, "<!ENTITY"))
        return FAIL_AT(reader->error, 1, "a .dek may not declare XML entities");
    for (; *text != '<'; text++)
        reader->lines_skipped += *text == '\n';
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    if (XML_Parse(reader->parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK)
        return true;
    return !reader->failed && FAIL_AT(reader->error, current_line(reader), "not valid XML: %s",
                                      XML_ErrorString(XML_GetErrorCode(reader->parser)));
}

static bool read_dek(const struct source *source, struct document *draft, struct problems *problems,
                     struct error *error)
{
    /* The text is decoded already, whatever its declaration says. */
    struct reader reader = {.parser = XML_ParserCreate("UTF-8"),
                            .list.suggested = "magic",
                            .problems = problems,
                            .error = error};
    if (!reader.parser)
        abort();
    bool ok = parse(&reader, source->text) &&
              decklist_finish(&reader.list, source->name, draft, problems, error);
    XML_ParserFree(reader.parser);
    decklist_free(&reader.list);
    return ok;
}

const struct importer dek_importer = {"MTGO deck", KIND_DECK, recognise, read_dek};
