#include "core/catalog/import.h"

#include "core/base/text.h"
#include "core/io/decode.h"
#include "core/io/file.h"
#include "core/io/json.h"
#include "core/io/workspace_file.h"

static const char SPACES[] = " \t\n";

static bool starts_as_json(const char *text)
{
    text += strspn(text, SPACES);
    if (*text != '{' && *text != '[')
        return false;
    const char *next = text + 1 + strspn(text + 1, SPACES);
    return *text == '{' || strchr("{[\"]", *next);
}

/* A format of the kind that the caller wants wins over all but a certain one of another kind. */
static const struct importer *choose_importer(const struct source *source)
{
    const struct importer *best = NULL;
    int best_score = 0;
    for (const struct model *const *model = all_models; *model; model++) {
        bool wanted = text_equal((*model)->kind, source->options->kind);
        for (const struct importer *const *importer = (*model)->importers; *importer; importer++) {
            enum likeness likeness = (*importer)->recognise(source);
            static const int scores[][2] = {{0, 0}, {1, 3}, {2, 4}, {5, 6}};
            if (scores[likeness][wanted] > best_score) {
                best = *importer;
                best_score = scores[likeness][wanted];
            }
        }
    }
    return best;
}

static bool read_source(struct source *source, struct imported *out, struct error *error)
{
    if (!source->text[strspn(source->text, SPACES)])
        return FAIL_AT(error, 1, "there is nothing in it");
    if (starts_as_json(source->text) && !(source->json = import_parse_json(source->text, error)))
        return false;
    out->importer = choose_importer(source);
    if (!out->importer)
        return FAIL_AT(
            error, 1,
            "not a workspace, loot table, decklist, usage file or team that oddsmith knows");
    out->document = document_new();
    return out->importer->read(source, out->document, &out->problems, error);
}

bool import_bytes(const char *bytes, size_t length, const char *path,
                  const struct import_options *options, struct imported *out, struct error *error)
{
    *out = (struct imported){0};
    struct decoded decoded;
    if (!decode_text(bytes, length, options->encoding, &decoded, error))
        return false;
    if (decoded.guessed)
        problems_add(&out->problems, SEVERITY_NOTE, 0, "read as %s; --encoding overrides this",
                     decoded.guessed);
    if (workspace_recognise(decoded.text)) {
        out->document = workspace_parse(decoded.text, error);
        free(decoded.text);
        if (out->document)
            out->document->layout = decoded.layout;
        return out->document != NULL;
    }
    char *text = text_tidy(decoded.text), *name = path ? path_stem(path) : xstrdup("Imported");
    free(decoded.text);
    struct source source = {.path = path, .name = name, .text = text, .options = options};
    bool ok = read_source(&source, out, error);
    json_decref(source.json);
    free(name);
    free(text);
    return ok;
}

bool import_file(const char *path, const struct import_options *options, struct imported *out,
                 struct error *error)
{
    *out = (struct imported){0};
    struct strbuf bytes = {0};
    bool ok = file_read(path, &bytes, error) &&
              import_bytes(strbuf_text(&bytes), bytes.length, text_equal(path, "-") ? NULL : path,
                           options, out, error);
    strbuf_free(&bytes);
    return ok;
}

void imported_free(struct imported *imported)
{
    document_release(imported->document);
    problems_free(&imported->problems);
    *imported = (struct imported){0};
}
