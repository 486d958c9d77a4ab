#include "core/report/report.h"

#include <math.h>

#include "core/base/text.h"

enum { LONGEST_FRACTION = 200, DEEPEST_INDENT = 2 };

json_t *json_of_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_of_number(const struct number *number)
{
    json_t *object = json_object();
    json_object_set_new(object, "value", json_of_real(number->value));
    struct strbuf fraction = {0};
    if (number_format_fraction(number, LONGEST_FRACTION, &fraction))
        json_object_set_new(object, "exact", json_string(fraction.data));
    strbuf_free(&fraction);
    json_object_set_new(object, "method", json_string(method_name(number->method)));
    if (number->method == METHOD_SIMULATED) {
        json_object_set_new(object, "low", json_of_real(number->low));
        json_object_set_new(object, "high", json_of_real(number->high));
    }
    return object;
}

json_t *json_of_text(const char *text)
{
    if (text_is_ascii(text))
        return json_string_nocheck(text);
    struct strbuf valid = {0};
    while (*text)
        strbuf_add_codepoint(&valid, text_next(&text));
    json_t *string = json_string(strbuf_text(&valid));
    strbuf_free(&valid);
    return string;
}

json_t *json_of_strings(const struct strings *list)
{
    json_t *array = json_array();
    ARRAY_EACH (text, *list)
        json_array_append_new(array, json_of_text(*text));
    return array;
}

/* jansson's own writer prints 0.036 as 0.035999999999999997, and passes C1 controls through to the
 * terminal. */
void json_write_string(const char *text, struct strbuf *out)
{
    strbuf_add_char(out, '"');
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    strbuf_add_bytes(out, text, plain);
    for (text += plain; *text;) {
        int codepoint = text_next(&text);
        if (codepoint == '"' || codepoint == '\\')
            strbuf_addf(out, "\\%c", codepoint);
        else if (text_visible(codepoint) != codepoint)
            strbuf_addf(out, "\\u%04x", (unsigned)codepoint);
        else
            strbuf_add_codepoint(out, codepoint);
    }
    strbuf_add_char(out, '"');
}

static void write_value(json_t *value, int depth, int levels, struct strbuf *out);

/* The outer levels get a line for each member; deeper ones stay on the line, for grep. */
static void start_member(size_t index, int depth, int levels, struct strbuf *out)
{
    if (index)
        strbuf_add(out, depth < levels ? "," : ", ");
    if (depth < levels)
        strbuf_addf(out, "\n%*s", 2 * depth + 2, "");
}

static void write_members(json_t *container, int depth, int levels, struct strbuf *out)
{
    size_t index = 0;
    const char *key;
    json_t *member;
    strbuf_add_char(out, json_is_array(container) ? '[' : '{');
    json_array_foreach (container, index, member) {
        start_member(index, depth, levels, out);
        write_value(member, depth + 1, levels, out);
    }
    json_object_foreach (container, key, member) {
        start_member(index++, depth, levels, out);
        json_write_string(key, out);
        strbuf_add(out, ": ");
        write_value(member, depth + 1, levels, out);
    }
    if (index && depth < levels)
        strbuf_addf(out, "\n%*s", 2 * depth, "");
    strbuf_add_char(out, json_is_array(container) ? ']' : '}');
}

static void write_value(json_t *value, int depth, int levels, struct strbuf *out)
{
    if (json_is_array(value) || json_is_object(value))
        write_members(value, depth, levels, out);
    else if (json_string_length(value) && !*json_string_value(value))
        strbuf_add(out, json_string_value(value) + 1); /* frozen */
    else if (json_is_string(value))
        json_write_string(json_string_value(value), out);
    else if (json_is_integer(value))
        strbuf_addf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        real_format(json_real_value(value), out);
    else
        strbuf_add(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
}

void json_write_indented(const json_t *value, int levels, struct strbuf *out)
{
    write_value((json_t *)value, 0, levels, out); /* jansson's iterators take no const */
    strbuf_add_char(out, '\n');
}

/* The text is kept as a string that starts with a null byte, which no other string has. */
json_t *json_frozen(json_t *value)
{
    enum { USUAL_LENGTH = 512 };
    struct strbuf text = {0};
    text.data = array_reserve(NULL, &text.capacity, USUAL_LENGTH, 1);
    strbuf_add_char(&text, '\0');
    write_value(value, 0, 0, &text);
    json_decref(value);
    json_t *frozen = json_stringn_nocheck(text.data, text.length);
    strbuf_free(&text);
    return frozen;
}

void json_write(const json_t *value, struct strbuf *out)
{
    json_write_indented(value, DEEPEST_INDENT, out);
}
