#include "tests/unit/loot/tables.h"

#include "core/io/workspace_file.h"

static void release_document(void *document)
{
    document_release(document);
}

static void free_model(void *model)
{
    loot_model_free(model);
}

struct document *tables_document(const char *rows)
{
    struct error error;
    struct document *document =
        workspace_parse(sandbox_keep(xformat("[table]\nname = Top\n%s", rows)), &error);
    assert_ok(document, error);
    sandbox_defer(release_document, document);
    return document;
}

struct loot_model *tables_read(const struct document *document, const struct loot_context *context)
{
    struct error error;
    struct loot_model *model = loot_read(document, 0, context, &error);
    assert_ok(model, error);
    sandbox_defer(free_model, model);
    return model;
}

struct loot_model *tables_model(const char *rows)
{
    return tables_read(tables_document(rows), NULL);
}

const char *tables_mistake(const char *rows)
{
    struct error error;
    REQUIRE(!loot_read(tables_document(rows), 0, NULL, &error));
    return sandbox_keep(xformat("line %d: %s", error.line - 2, error.message));
}
