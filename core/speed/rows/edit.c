#include "core/speed/rows/edit.h"

#include "core/base/number.h"

struct row *speed_pair_row(const char *key, const char *pair, const char *field)
{
    const char *equals = strrchr(pair, '=');
    char *value = xstrndup(pair, equals ? (size_t)(equals - pair) : strlen(pair));
    struct row *row = row_with(row_new(key, value), field, equals ? equals + 1 : NULL);
    free(value);
    return row;
}

void speed_edit_field(struct section *draft, const char *key, const char *field, const char *value)
{
    size_t index = (size_t)section_find(draft, key, NULL);
    section_replace(draft, index, row_with(row_retain(draft->rows.items[index]), field, value));
}

void speed_edit_bar(struct section *draft, const char *base, const char *height)
{
    int index = section_find(draft, "bar", base);
    if (index < 0 && height)
        section_append(draft, row_with(row_new("bar", base), "height", height));
    else if (height)
        section_replace(draft, (size_t)index,
                        row_with(row_retain(draft->rows.items[index]), "height", height));
    else if (index >= 0)
        section_remove(draft, (size_t)index);
}

void speed_edit_epsilon(struct section *draft, double epsilon)
{
    struct strbuf text = {0};
    real_format(epsilon, &text);
    section_set(draft, "epsilon", text.data);
    strbuf_free(&text);
}
