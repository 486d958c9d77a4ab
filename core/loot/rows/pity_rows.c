#include "core/loot/rows/pity_rows.h"

#include "core/base/parse.h"
#include "core/base/text.h"

const char *const pity_field_names[PITY_FIELDS] = {
    "rate", "soft", "step", "hard", "featured", "guarantee", "copies", "from", "lost", "pulls"};

const enum pity_field pity_needs[PITY_NEEDS][2] = {{PITY_SOFT, PITY_STEP},
                                                   {PITY_STEP, PITY_SOFT},
                                                   {PITY_GUARANTEE, PITY_FEATURED},
                                                   {PITY_LOST, PITY_GUARANTEE}};

static bool read_switch(const char *text, bool *out, struct error *error)
{
    *out = true;
    return !*text || parse_boolean(text, out, error);
}

static bool read_field(enum pity_field field, const char *text, struct pity_question *question,
                       struct error *error)
{
    struct pity *pity = &question->pity;
    switch (field) {
    case PITY_RATE:
        return parse_probability(text, pity->rate, error);
    case PITY_SOFT:
        return parse_integer(text, 1, PITY_MOST_PULLS, &pity->soft, error);
    case PITY_STEP:
        return parse_probability(text, pity->step, error);
    case PITY_HARD:
        return parse_integer(text, 1, PITY_MOST_PULLS, &pity->hard, error);
    case PITY_FEATURED:
        return parse_probability(text, pity->featured, error);
    case PITY_GUARANTEE:
        return read_switch(text, &pity->guarantee, error);
    case PITY_COPIES:
        return parse_integer(text, 1, PITY_MOST_COPIES, &pity->copies, error);
    case PITY_FROM:
        return parse_integer(text, 0, PITY_MOST_PULLS, &pity->from, error);
    case PITY_LOST:
        return read_switch(text, &pity->lost, error);
    default:
        return parse_integer(text, 0, PITY_MOST_PULLS, &question->pulls, error);
    }
}

bool pity_field_check(enum pity_field field, const char *text, struct error *error)
{
    struct pity_question question;
    pity_init(&question.pity);
    bool ok = read_field(field, text, &question, error);
    pity_clear(&question.pity);
    return ok;
}

bool pity_row_is_complete(const struct row *row, const char *prefix, struct error *error)
{
    if (!row_field(row, pity_field_names[PITY_RATE]))
        return FAIL_AT(error, row->line, "a pity needs %srate, such as 0.6%%", prefix);
    for (size_t i = 0; i < PITY_NEEDS; i++) {
        const char *given = pity_field_names[pity_needs[i][0]],
                   *needed = pity_field_names[pity_needs[i][1]];
        if (row_field(row, given) && !row_field(row, needed))
            return FAIL_AT(error, row->line, "%s%s needs %s%s as well", prefix, given, prefix,
                           needed);
    }
    return true;
}

bool pity_row_read(const struct row *row, struct pity_question *out, struct error *error)
{
    pity_init(&out->pity);
    out->pulls = -1;
    for (enum pity_field field = 0; field < PITY_FIELDS; field++) {
        const char *text = row_field(row, pity_field_names[field]);
        if (text && !read_field(field, text, out, error))
            return FAIL_WITHIN(error, row->line, "%s", pity_field_names[field]);
    }
    out->pity.lost &= out->pity.guarantee;
    if (pity_row_is_complete(row, "", error) && pity_validate(&out->pity, error))
        return true;
    error->line = row->line;
    return false;
}

const struct row *pity_row_find(const struct document *document, const char *name,
                                struct error *error)
{
    const struct row *found = NULL;
    ARRAY(const char *) names = {0};
    ARRAY_EACH (section, document->sections) {
        if (!section_is(*section, KIND_TABLE))
            continue;
        ARRAY_EACH (row, (*section)->rows) {
            if (!row_is(*row, PITY_KEY))
                continue;
            ARRAY_PUSH(names, (*row)->value);
            if (!found && (!name || text_same_name((*row)->value, name)))
                found = *row;
        }
    }
    const struct section *table = document_section(document, KIND_TABLE, name);
    if (!found && table)
        found = section_row(table, PITY_KEY);
    if (!found && names.count)
        error_set(error, 0, "no pity is named \"%s\"; did you mean \"%s\"?", name,
                  names.items[MAX(text_nearest(name, names.items, names.count), 0)]);
    else if (!found)
        error_set(error, 1, "this holds no pity");
    ARRAY_FREE(names);
    return found;
}

static void check_row(const struct row *row, bool repeated, struct problems *problems)
{
    struct pity_question question;
    struct error error;
    if (!pity_row_read(row, &question, &error))
        problems_add(problems, SEVERITY_ERROR, row->line, "pity \"%s\": %s", row->value,
                     error.message);
    pity_clear(&question.pity);
    if (repeated)
        problems_add(problems, SEVERITY_WARNING, row->line, "a second pity is named \"%s\"",
                     row->value);
    int known;
    for (size_t i = 0; i < row->field_count; i++)
        if (!parse_choice(row->fields[i].name, pity_field_names, PITY_FIELDS, &known, NULL))
            problems_add(problems, SEVERITY_WARNING, row->line,
                         "pity \"%s\": unknown field \"%s\": kept, but not used", row->value,
                         row->fields[i].name);
}

void pity_rows_check(const struct document *document, int index, struct name_index *names,
                     struct problems *problems)
{
    const struct section *section = document->sections.items[index];
    for (size_t i = 0; i < section->rows.count; i++) {
        const struct row *row = section->rows.items[i];
        if (!row_is(row, PITY_KEY))
            continue;
        size_t first = problems->count;
        check_row(row, name_index_get(names, row->value) >= 0, problems);
        name_index_add(names, row->value, 0);
        for (; first < problems->count; first++) {
            problems->items[first].section = index;
            problems->items[first].row = (int)i;
        }
    }
}
