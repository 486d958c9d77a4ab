#include "core/dex/facts.h"

bool card_facts_have(const struct card_facts *facts, const char *tag)
{
    return strings_find(&facts->tags, tag) >= 0;
}

void card_facts_tag(struct card_facts *facts, const char *tag)
{
    if (tag && !card_facts_have(facts, tag))
        strings_add(&facts->tags, tag);
}

const char *card_facts_get(const struct card_facts *facts, const char *name)
{
    ARRAY_EACH (field, facts->fields)
        if (strcmp(field->name, name) == 0)
            return field->value;
    return NULL;
}

void card_facts_add(struct card_facts *facts, const char *name, const char *value)
{
    if (value && *value)
        ARRAY_PUSH(facts->fields, (struct card_fact){xstrdup(name), xstrdup(value)});
}

void card_facts_set(struct card_facts *facts, const char *name, const char *value)
{
    ARRAY_EACH (field, facts->fields) {
        if (strcmp(field->name, name) == 0) {
            replace_string(&field->value, value);
            return;
        }
    }
    card_facts_add(facts, name, value);
}

void card_facts_take_magic(struct card_facts *facts, struct magic_facts *magic)
{
    ARRAY_EACH (tag, magic->tags)
        card_facts_tag(facts, *tag);
    card_facts_add(facts, COST_FIELD, magic->cost);
    card_facts_add(facts, MANA_FIELD, magic->mana);
    magic_facts_free(magic);
}

void card_facts_free(struct card_facts *facts)
{
    ARRAY_EACH (field, facts->fields) {
        free(field->name);
        free(field->value);
    }
    ARRAY_FREE(facts->fields);
    strings_free(&facts->tags);
    replace_string(&facts->name, NULL);
}
