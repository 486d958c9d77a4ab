#include "core/loot/formats/minecraft_reader.h"

#include <ctype.h>

#include "core/base/number.h"
#include "core/base/parse.h"
#include "core/base/text.h"

enum { MOST_MESSAGES = 200 };

void minecraft_fail(struct minecraft *reader, const json_t *owner, const char *format, ...)
{
    if (reader->failed)
        return;
    struct strbuf message = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vaddf(&message, format, arguments);
    va_end(arguments);
    error_set(reader->error, MAX(json_line(owner), 1), "%s", strbuf_text(&message));
    if (reader->file)
        error_set_file(reader->error, reader->file);
    reader->failed = true;
    strbuf_free(&message);
}

void minecraft_tell(struct minecraft *reader, enum severity severity, const json_t *owner,
                    const char *format, ...)
{
    if (reader->problems->count == MOST_MESSAGES)
        problems_add(reader->problems, SEVERITY_WARNING, 0, "there is more that is not listed");
    if (reader->problems->count > MOST_MESSAGES)
        return;
    struct strbuf message = {0};
    if (reader->file)
        strbuf_addf(&message, "in %s:%d: ", reader->file, json_line(owner));
    va_list arguments;
    va_start(arguments, format);
    strbuf_vaddf(&message, format, arguments);
    va_end(arguments);
    problems_add(reader->problems, severity, reader->file ? 0 : json_line(owner), "%s",
                 strbuf_text(&message));
    strbuf_free(&message);
}

void minecraft_unread(struct minecraft *reader, const json_t *owner, const char *what,
                      const char *name, const char *instead)
{
    minecraft_tell(reader, SEVERITY_WARNING, owner,
                   "the %s \"%s\" is not understood, and may change the odds: %s", what, name,
                   instead);
    strbuf_separate(&reader->unread, ", ");
    strbuf_add(&reader->unread, name);
}

bool minecraft_is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

void minecraft_check_keys(struct minecraft *reader, const json_t *object, const char *known)
{
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)object, key, member)
        if (!json_key_is_mark(key) && !minecraft_is_among(key, known) && !strchr("_$/#", *key) &&
            !minecraft_is_among(key, "comment conditions condition functions modifier"))
            minecraft_unread(reader, object, "key", key, "it is left out");
}

const char *minecraft_id(const char *id)
{
    static const char prefix[] = "minecraft:";
    return id + (text_starts_with(id, prefix) ? strlen(prefix) : 0);
}

const char *minecraft_id_at(const json_t *owner, const char *key)
{
    const char *id = json_string_value(json_object_get(owner, key));
    return id ? minecraft_id(id) : "";
}

void minecraft_constant(struct minecraft *reader, const json_t *owner, const char *key,
                        const char *fallback, mpq_ptr out)
{
    const json_t *value = json_object_get(owner, key);
    const char *type = minecraft_id_at(value, "type");
    struct error cause;
    if (text_equal(type, "constant")) {
        value = json_object_get(value, "value");
    } else if (json_object_get(value, "min") && json_object_get(value, "max")) {
        mpq_t high;
        mpq_init(high);
        minecraft_constant(reader, value, "min", NULL, out);
        minecraft_constant(reader, value, "max", NULL, high);
        if (!mpq_equal(out, high))
            minecraft_unread(reader, value, "range in", key, "its lowest value is used");
        mpq_clear(high);
        return;
    } else if (*type) {
        minecraft_unread(reader, value, "number provider", type, "it counts as 0");
        mpq_set_ui(out, 0, 1);
        return;
    }
    if (!value && fallback ? parse_rational(fallback, out, &cause)
                           : json_rational(value, out, &cause))
        return;
    mpq_set_ui(out, 0, 1);
    minecraft_fail(reader, owner, "%s: %s", key, cause.message);
}

void minecraft_add_constant(struct minecraft *reader, const json_t *owner, const char *key,
                            const char *fallback, struct strbuf *out)
{
    mpq_t value;
    mpq_init(value);
    minecraft_constant(reader, owner, key, fallback, value);
    rational_format(value, out);
    mpq_clear(value);
}

/* The game rounds to the nearest whole number; before 1.17, it rounded down. */
static void read_whole(struct minecraft *reader, const json_t *owner, const char *key, mpq_ptr out)
{
    minecraft_constant(reader, owner, key, NULL, out);
    if (mpz_cmp_ui(mpq_denref(out), 1) == 0)
        return;
    minecraft_tell(reader, SEVERITY_WARNING, owner,
                   "%s is not a whole number: it is rounded to the nearest", key);
    mpz_mul_2exp(mpq_numref(out), mpq_numref(out), 1);
    mpz_add(mpq_numref(out), mpq_numref(out), mpq_denref(out));
    mpz_mul_2exp(mpq_denref(out), mpq_denref(out), 1);
    mpz_fdiv_q(mpq_numref(out), mpq_numref(out), mpq_denref(out));
    mpz_set_ui(mpq_denref(out), 1);
}

void minecraft_add_amount(struct minecraft *reader, const json_t *owner, const char *key,
                          struct strbuf *out)
{
    const json_t *value = json_object_get(owner, key);
    const char *type = minecraft_id_at(value, "type");
    mpq_t low, high;
    mpq_inits(low, high, NULL);
    if (!json_is_object(value) || text_equal(type, "constant")) {
        read_whole(reader, owner, key, low);
        rational_format(low, out);
    } else if (!*type || text_equal(type, "uniform")) {
        read_whole(reader, value, "min", low);
        read_whole(reader, value, "max", high);
        rational_format(low, out);
        if (mpq_cmp(high, low) > 0) {
            strbuf_add(out, mpq_sgn(low) < 0 ? ".." : "-");
            rational_format(high, out);
        }
    } else if (text_equal(type, "binomial")) {
        read_whole(reader, value, "n", low);
        strbuf_add(out, "binomial(");
        rational_format(low, out);
        strbuf_add(out, ", ");
        minecraft_add_constant(reader, value, "p", NULL, out);
        strbuf_add(out, ")");
    } else {
        minecraft_unread(reader, value, "number provider", type,
                         "it is a level of that name, which is 0 until you set it");
        strbuf_add(out, "1 per ");
        minecraft_add_name(type, out);
    }
    mpq_clears(low, high, NULL);
}

void minecraft_add_name(const char *id, struct strbuf *out)
{
    const char *name = minecraft_id(id);
    bool plain = islower((unsigned char)*name) &&
                 !minecraft_is_among(name, "not and or if chance") &&
                 !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_/:.-")];
    strbuf_add(out, plain ? "" : "\"");
    for (; *name; name++)
        strbuf_add_char(out, *name == '"' ? '\'' : *name);
    strbuf_add(out, plain ? "" : "\"");
}
