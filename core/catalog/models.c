#include "core/catalog/models.h"

#include <strings.h>

#include "core/base/name_index.h"
#include "core/base/text.h"

const struct model_formats *const all_formats[] = {&loot_formats, &deck_formats, &speed_formats,
                                                   NULL};

const struct model_formats *formats_of(const char *kind)
{
    const struct model_formats *const *formats = all_formats;
    while (*formats && !text_equal((*formats)->kind, kind))
        formats++;
    return *formats;
}

const struct exporter *exporter_for(const char *kind, const char *path)
{
    const struct model_formats *formats = formats_of(kind);
    const char *extension = strrchr(path, '.');
    if (!formats || !extension)
        return NULL;
    const struct exporter *const *exporter = formats->exporters;
    while (*exporter && strcasecmp((*exporter)->extension, extension) != 0)
        exporter++;
    return *exporter;
}

static void check_names(const struct document *document, const struct model_formats *formats,
                        struct problems *problems)
{
    struct name_index seen = {0};
    for (size_t i = 0; i < document->sections.count; i++) {
        const struct section *section = document->sections.items[i];
        if (section_is(section, formats->kind) &&
            name_index_add(&seen, section_name(section), (int)i) != (int)i)
            problems_add(problems, SEVERITY_ERROR, section->line, "a second %s is named \"%s\"",
                         formats->noun, section_name(section))
                ->section = (int)i;
    }
    name_index_free(&seen);
}

void check_document(const struct document *document, struct problems *problems)
{
    ARRAY_EACH (section, document->sections)
        if (!formats_of((*section)->kind) && !section_is(*section, KIND_WORKSPACE))
            problems_add(problems, SEVERITY_WARNING, (*section)->line,
                         "unknown section [%s]: kept, but not used", (*section)->kind);
    for (const struct model_formats *const *formats = all_formats; *formats; formats++) {
        check_names(document, *formats, problems);
        if ((*formats)->check)
            (*formats)->check(document, problems);
    }
}
