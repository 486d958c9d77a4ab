#include "core/loot/rows/pity_rows.h"

#include "core/base/text.h"

const struct setting pity_fields[PITY_FIELDS + 1] = {
    {.key = "rate",
     .label = "Base rate",
     .type = SETTING_CHANCE,
     .help = "the chance of a hit before any pity, such as 0.6%"},
    {.key = "soft",
     .label = "Soft pity from",
     INTEGER(1, PITY_MOST_PULLS),
     .help = "the first pull with a raised rate"},
    {.key = "step",
     .label = "Rise per pull",
     .type = SETTING_CHANCE,
     .help = "what is added to the rate on that pull, and on each after it"},
    {.key = "hard",
     .label = "Hard pity on",
     INTEGER(1, PITY_MOST_PULLS),
     .help = "the pull that is certain to hit"},
    {.key = "featured",
     .label = "Featured",
     .type = SETTING_CHANCE,
     .usual = "100%",
     .help = "the chance that a hit is the featured unit"},
    {.key = "guarantee",
     .label = "Guarantee",
     .type = SETTING_SWITCH,
     .usual = "no",
     .help = "after a hit that is not the featured unit, the next one is"},
    {.key = "copies",
     .label = "Copies wanted",
     INTEGER(1, PITY_MOST_COPIES),
     .usual = "1",
     .help = "how many are wanted"},
    {.key = "from",
     .label = "Pulls made",
     INTEGER(0, PITY_MOST_PULLS),
     .usual = "0",
     .help = "pulls already made since the last hit"},
    {.key = "lost",
     .label = "Guaranteed now",
     .type = SETTING_SWITCH,
     .usual = "no",
     .help = "the last hit was not the featured unit, so the guarantee is in force"},
    {.key = "pulls",
     .label = "Pulls to spend",
     INTEGER(0, PITY_MOST_PULLS),
     .help = "also give the chance within this many pulls"},
    {0},
};

const struct setting pity_relations[] = {
    {.key = "rate", .required = true, .help = "a pity needs one, such as 0.6%"},
    {.key = "soft", .needs = "step"},
    {.key = "step", .needs = "soft"},
    {.key = "featured"},
    {.key = "guarantee", .needs = "featured"},
    {.key = "lost", .needs = "guarantee"},
    {0},
};

bool pity_row_read(const struct row *row, struct pity_question *out, struct error *error)
{
    struct pity *pity = &out->pity;
    pity_init(pity);
    if (!row_check_values(pity_fields, row, error) ||
        !row_check_relations(pity_relations, row, false, error))
        return false;

    struct values values = {pity_fields, row, NULL};
    value_rational(values, "rate", pity->rate);
    value_rational(values, "step", pity->step);
    value_rational(values, "featured", pity->featured);
    pity->soft = value_integer(values, "soft");
    pity->hard = value_integer(values, "hard");
    pity->guarantee = value_switch(values, "guarantee");
    pity->copies = value_integer(values, "copies");
    pity->from = value_integer(values, "from");
    pity->lost = pity->guarantee && value_switch(values, "lost");
    out->pulls = value_typed(values, "pulls") ? value_integer(values, "pulls") : -1;

    if (pity_validate(pity, error))
        return true;
    error->line = row->line;
    return false;
}

int pity_locate(const struct document *document, const char *name, struct error *error)
{
    int found = -1;
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < document->sections.count; i++) {
        const struct section *section = document->sections.items[i];
        ARRAY_EACH (row, section->rows) {
            if (!row_is(*row, PITY_KEY) || !section_is(section, KIND_TABLE))
                continue;
            ARRAY_PUSH(names, (*row)->value);
            if (found < 0 && (!name || text_same_name((*row)->value, name)))
                found = (int)i;
        }
    }

    int table = document_find(document, KIND_TABLE, name);
    if (found < 0 && table >= 0 && section_row(document->sections.items[table], PITY_KEY))
        found = table;
    if (found < 0 && names.count) {
        error_set(error, 0, "no pity is named \"%s\"", name);
        error_suggest(error, name, names.items, names.count);
    } else if (found < 0) {
        error_set(error, 1, "this holds no pity");
    }
    ARRAY_FREE(names);
    return found;
}

const struct row *pity_row_find(const struct section *table, const char *name)
{
    ARRAY_EACH (row, table->rows)
        if (name && row_is(*row, PITY_KEY) && text_same_name((*row)->value, name))
            return *row;
    return section_row(table, PITY_KEY);
}

void pity_rows_check(const struct section *table, struct name_index *names,
                     struct problems *problems)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct row *row = table->rows.items[i];
        if (!row_is(row, PITY_KEY))
            continue;

        struct pity_question question;
        struct error error;
        if (!pity_row_read(row, &question, &error) && row_check_values(pity_fields, row, NULL))
            problems_add(problems, SEVERITY_ERROR, row->line, "pity %s: %s", row->value,
                         error.message)
                ->row = (int)i;
        pity_clear(&question.pity);

        if (name_index_get(names, row->value) >= 0)
            problems_add(problems, SEVERITY_WARNING, row->line, "a second pity is named \"%s\"",
                         row->value)
                ->row = (int)i;
        name_index_add(names, row->value, 0);
    }
}
