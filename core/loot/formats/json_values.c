#include "core/loot/formats/json_values.h"

#include "core/base/number.h"
#include "core/base/parse.h"

static const char MARK[] = "\x01line";

struct scanner {
    const char *next;
    int line;
};

static int next_object_line(struct scanner *scanner)
{
    for (bool quoted = false; *scanner->next;) {
        char byte = *scanner->next++;
        scanner->line += byte == '\n';
        if (quoted && byte == '\\')
            scanner->next++;
        else if (byte == '"')
            quoted = !quoted;
        else if (!quoted && byte == '{')
            break;
    }
    return scanner->line;
}

/* jansson keeps members in the order written, so the walk meets objects as the text does. With no
 * scanner, this takes the marks away. */
static void set_marks(json_t *value, struct scanner *scanner)
{
    int line = scanner && json_is_object(value) ? next_object_line(scanner) : 0;
    size_t index;
    const char *key;
    json_t *member;
    json_array_foreach (value, index, member)
        set_marks(member, scanner);
    json_object_foreach (value, key, member)
        set_marks(member, scanner);
    if (line)
        json_object_set_new(value, MARK, json_integer(line));
    else
        json_object_del(value, MARK);
}

void json_mark_lines(json_t *root, const char *text)
{
    set_marks(root, &(struct scanner){text, 1});
}

int json_line(const json_t *object)
{
    return (int)json_integer_value(json_object_get(object, MARK));
}

bool json_key_is_mark(const char *key)
{
    return strcmp(key, MARK) == 0;
}

char *json_canonical(const json_t *value)
{
    json_t *copy = json_deep_copy(value);
    set_marks(copy, NULL);
    char *text = json_dumps(copy, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    json_decref(copy);
    return text ? text : xstrdup("");
}

bool json_objects_at(const json_t *owner, const char *key, const json_t **list, struct error *error)
{
    *list = json_object_get(owner, key);
    bool ok = !*list || json_is_array(*list);
    for (size_t i = 0; i < json_array_size(*list); i++)
        ok &= json_is_object(json_array_get(*list, i));
    return ok || FAIL_AT(error, json_line(owner), "%s must be a list of objects", key);
}

bool json_rational(const json_t *value, mpq_ptr out, struct error *error)
{
    if (json_is_integer(value)) {
        mpq_set_si(out, json_integer_value(value), 1);
        return true;
    }
    if (json_is_string(value))
        return parse_rational(json_string_value(value), out, error);
    if (!json_is_real(value))
        return FAIL(error, "a number is missing");
    struct strbuf digits = {0};
    real_format(json_real_value(value), &digits);
    bool ok = parse_rational(strbuf_text(&digits), out, error);
    strbuf_free(&digits);
    return ok;
}
