#include "core/loot/formats/minecraft_conditions.h"

#include "core/base/number.h"
#include "core/base/text.h"

enum { LISTED_LEVELS = 32 };

/* What only the game can judge. */
static const char SWITCHES[] =
    "block_state_property damage_source_properties enchantment_active_check entity_properties "
    "entity_scores environment_attribute_check killed_by_player location_check match_block "
    "match_tool survives_explosion time_check value_check weather_check";

static void add_condition(struct minecraft *reader, const json_t *owner, const json_t *condition,
                          struct strbuf *out);

static void add_joined(struct minecraft *reader, const json_t *owner, const json_t *terms,
                       const char *word, bool bracketed, struct strbuf *out)
{
    size_t count = json_array_size(terms);
    if (!json_is_array(terms)) {
        add_condition(reader, owner, terms, out);
        return;
    }
    if (count == 0)
        strbuf_add(out, text_equal(word, "and") ? "chance(1)" : "chance(0)");
    strbuf_add(out, bracketed && count > 1 ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        if (i)
            strbuf_addf(out, " %s ", word);
        add_condition(reader, owner, json_array_get(terms, i), out);
    }
    strbuf_add(out, bracketed && count > 1 ? ")" : "");
}

/* Tests of one type that differ are different switches: match_tool, match_tool_2 and so on. */
static void add_switch(struct minecraft *reader, const json_t *condition, const char *type,
                       struct strbuf *out)
{
    json_t *test = json_deep_copy(condition);
    json_object_del(test, "condition");
    json_object_del(test, "type");
    json_object_del(test, "inverse");
    char *text = json_canonical(test);
    if (!json_object_get(reader->switches, type))
        json_object_set_new(reader->switches, type, json_object());
    json_t *tests = json_object_get(reader->switches, type);
    bool fresh = !json_object_get(tests, text);
    if (fresh)
        json_object_set_new(tests, text, json_integer((json_int_t)json_object_size(tests) + 1));
    int number = (int)json_integer_value(json_object_get(tests, text));
    char *name = number > 1 ? xformat("%s_%d", type, number) : xstrdup(type);
    if (fresh && number > 1)
        minecraft_tell(reader, SEVERITY_NOTE, condition,
                       "this %s differs from the first, so it is the switch %s", type, name);
    strbuf_add(out, json_is_true(json_object_get(condition, "inverse")) ? "not " : "");
    minecraft_add_name(name, out);
    free(name);
    free(text);
    json_decref(test);
}

static void add_list(struct minecraft *reader, const json_t *owner, const char *key,
                     struct strbuf *out)
{
    const json_t *list = json_object_get(owner, key);
    struct error cause;
    mpq_t value;
    mpq_init(value);
    if (!json_array_size(list))
        minecraft_fail(reader, owner, "%s: a list of numbers is missing", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_rational(json_array_get(list, i), value, &cause)) {
            minecraft_fail(reader, owner, "%s: %s", key, cause.message);
            break;
        }
        rational_format(value, out);
        strbuf_add_char(out, ' ');
    }
    mpq_clear(value);
}

/* A chance of `base` at level 1, which rises by a step for each level above. */
static void add_linear(struct minecraft *reader, const json_t *linear, mpq_srcptr unenchanted,
                       struct strbuf *out)
{
    mpq_t value, step;
    mpq_inits(value, step, NULL);
    minecraft_constant(reader, linear, "base", NULL, value);
    minecraft_constant(reader, linear, "per_level_above_first", NULL, step);
    mpq_sub(value, value, step);
    if (mpq_equal(value, unenchanted)) {
        strbuf_add(out, "+ ");
        rational_format(step, out);
        strbuf_add(out, " per ");
    } else {
        for (int level = 1; level <= LISTED_LEVELS; level++) {
            mpq_add(value, value, step);
            rational_format(value, out);
            strbuf_add_char(out, ' ');
        }
        strbuf_add(out, "by ");
    }
    mpq_clears(value, step, NULL);
}

static void add_enchanted_chance(struct minecraft *reader, const json_t *condition,
                                 struct strbuf *out)
{
    const json_t *enchanted = json_object_get(condition, "enchanted_chance");
    const char *type = minecraft_id_at(enchanted, "type");
    mpq_t unenchanted;
    mpq_init(unenchanted);
    minecraft_constant(reader, condition, "unenchanted_chance", NULL, unenchanted);
    rational_format(unenchanted, out);
    strbuf_add_char(out, ' ');
    if (text_equal(type, "linear")) {
        add_linear(reader, enchanted, unenchanted, out);
    } else {
        if (text_equal(type, "lookup"))
            add_list(reader, enchanted, "values", out);
        else
            minecraft_add_constant(reader, condition, "enchanted_chance", NULL, out);
        strbuf_add(out, text_ends_with(out->data, " ") ? "by " : " by ");
    }
    mpq_clear(unenchanted);
}

/* Returns false, having added nothing, if the type is not one of chance. */
static bool add_chance(struct minecraft *reader, const json_t *condition, const char *type,
                       struct strbuf *out)
{
    const char *level = minecraft_id_at(condition, "enchantment");
    if (!minecraft_is_among(type, "random_chance random_chance_with_looting table_bonus "
                                  "random_chance_with_enchanted_bonus"))
        return false;
    strbuf_add(out, "chance(");
    if (text_equal(type, "table_bonus")) {
        add_list(reader, condition, "chances", out);
        strbuf_add(out, "by ");
    } else if (text_equal(type, "random_chance_with_enchanted_bonus")) {
        add_enchanted_chance(reader, condition, out);
    } else {
        minecraft_add_constant(reader, condition, "chance", NULL, out);
    }
    if (text_equal(type, "random_chance_with_looting")) {
        strbuf_add(out, " + ");
        minecraft_add_constant(reader, condition, "looting_multiplier", "0", out);
        strbuf_add(out, " per ");
    }
    if (!text_equal(type, "random_chance"))
        minecraft_add_name(*level ? level : "looting", out);
    strbuf_add(out, ")");
    return true;
}

static void add_condition(struct minecraft *reader, const json_t *owner, const json_t *condition,
                          struct strbuf *out)
{
    const char *type = minecraft_id_at(condition, "condition");
    const json_t *terms = json_object_get(condition, "terms");
    type = *type ? type : minecraft_id_at(condition, "type");
    if (json_is_string(condition)) {
        minecraft_add_name(json_string_value(condition), out);
    } else if (json_is_array(condition)) {
        add_joined(reader, owner, condition, "and", true, out);
    } else if (!*type) {
        minecraft_fail(reader, json_is_object(condition) ? condition : owner,
                       "a condition has no type");
    } else if (text_equal(type, "inverted")) {
        strbuf_add(out, "not ");
        add_condition(reader, condition, json_object_get(condition, "term"), out);
    } else if (minecraft_is_among(type, "all_of any_of alternative")) {
        add_joined(reader, condition, terms, text_equal(type, "all_of") ? "and" : "or", true, out);
    } else if (text_equal(type, "reference")) {
        minecraft_add_name(minecraft_id_at(condition, "name"), out);
    } else if (!add_chance(reader, condition, type, out)) {
        if (!minecraft_is_among(type, SWITCHES))
            minecraft_unread(reader, condition, "condition", type,
                             "it is a switch, which is off until you turn it on");
        add_switch(reader, condition, type, out);
    }
}

void minecraft_add_conditions(struct minecraft *reader, const json_t *owner, struct strbuf *out)
{
    static const char *const keys[] = {"conditions", "condition"};
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *terms = json_object_get(owner, keys[i]);
        if (!terms || (json_is_array(terms) && !json_array_size(terms)))
            continue;
        strbuf_add(out, out->length > start ? " and " : "");
        add_joined(reader, owner, terms, "and", false, out);
    }
}
