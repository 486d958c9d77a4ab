#include "core/io/json.h"

#include "core/base/limits.h"

/* jansson takes some twenty times the text's size, so the text is measured first. */
static bool json_within_limits(const char *text, struct error *error)
{
    int depth = 0, values = 0, line = 1;
    bool quoted = false;
    for (; *text; text++) {
        line += *text == '\n';
        if (quoted && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && (*text == ']' || *text == '}'))
            depth--;
        else if (!quoted && *text == ',')
            values++;
        else if (!quoted && (*text == '[' || *text == '{'))
            depth++, values++;
        if (depth > LIMIT_JSON_DEPTH)
            return FAIL_AT(error, line, "JSON nested deeper than the limit of %d",
                           LIMIT_JSON_DEPTH);
        if (values > LIMIT_JSON_VALUES)
            return FAIL_AT(error, line, "more JSON values than the limit of %d", LIMIT_JSON_VALUES);
    }
    return true;
}

json_t *import_parse_json(const char *text, struct error *error)
{
    if (!json_within_limits(text, error))
        return NULL;
    json_error_t cause;
    json_t *json = json_loads(text, 0, &cause);
    if (!json)
        error_set(error, MAX(cause.line, 1), "not valid JSON: %s", cause.text);
    return json;
}
