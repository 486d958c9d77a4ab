#include "tests/unit/deck/support.h"

#include "core/deck/model/exact.h"
#include "core/io/workspace_file.h"

static void release_document(void *document)
{
    document_release(document);
}

static void release_saved(void *saved)
{
    saved_deck_free(saved);
}

static void release_plan(void *plan)
{
    deck_plan_free(plan);
}

static void release_fraction(void *fraction)
{
    mpq_clear(fraction);
}

const struct section *section_of(const char *rows_format, ...)
{
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, rows_format);
    strbuf_add(&text, "[deck]\n");
    strbuf_vaddf(&text, rows_format, arguments);
    va_end(arguments);
    struct error error;
    struct document *document = workspace_parse(sandbox_keep(strbuf_take(&text)), &error);
    assert_ok(document, error);
    sandbox_defer(release_document, document);
    return document_section(document, KIND_DECK, NULL);
}

const struct saved_deck *saved_deck_of(const struct section *section)
{
    struct saved_deck *saved = sandbox_keep(xcalloc(1, sizeof *saved));
    struct error error;
    sandbox_defer(release_saved, saved);
    assert_ok(deck_read(section, saved, &error), error);
    return saved;
}

struct deck_plan *plan_of(const struct section *section, struct deck_question question)
{
    struct deck_plan *plan = sandbox_keep(xcalloc(1, sizeof *plan));
    struct error error;
    sandbox_defer(release_plan, plan);
    assert_ok(deck_plan_make(&saved_deck_of(section)->deck, &question, plan, &error), error);
    return plan;
}

mpq_srcptr exact_chance(const struct section *section, struct deck_question question)
{
    mpq_ptr chance = sandbox_keep(xmalloc(sizeof(mpq_t)));
    struct deck_budget budget = {DECK_BUDGET, NULL};
    struct error error;
    mpq_init(chance);
    sandbox_defer(release_fraction, chance);
    assert_ok(deck_exact(plan_of(section, question), &budget, chance, &error), error);
    return chance;
}

const char *rows_of(const struct section *section)
{
    struct document *document = document_new();
    struct strbuf text = {0};
    document_append(document, section_retain(section));
    workspace_write(document, &text);
    document_release(document);
    const char *all = sandbox_keep(strbuf_take(&text));
    return strstr(all, "[deck]\n") + strlen("[deck]\n");
}
