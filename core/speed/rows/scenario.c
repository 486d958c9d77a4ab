#include "core/speed/rows/scenario.h"

#include <strings.h>

#include "core/base/number.h"
#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/dex/species.h"
#include "core/speed/rows/population_rows.h"

/* Suggesting a name is slow, and a wrong file may have thousands of unknown ones. */
enum { MOST_SUGGESTIONS = 10 };

struct unknown {
    size_t row;
    double weight;
};

struct reader {
    const struct section *section;
    struct speed_scenario *scenario;
    struct problems *problems;
    ARRAY(struct unknown) unknowns;
};

static bool read_rules(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    int kind;
    if (!parse_choice(row->value, speed_rules_names, RULES_KINDS, &kind, error))
        return false;
    scenario->rules.kind = (enum speed_rules_kind)kind;
    return true;
}

static bool read_levels(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    return parse_int(row->value, 1, SPEED_MOST_LEVELS, &scenario->rules.levels, error);
}

static bool read_level(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    return parse_int(row->value, 1, SPEED_MOST_LEVEL, &scenario->rules.level, error);
}

static bool read_nature_cost(const struct row *row, struct speed_scenario *scenario,
                             struct error *error)
{
    return parse_int(row->value, 0, SPEED_MOST_NATURE_COST, &scenario->rules.nature_cost, error);
}

static bool read_epsilon(const struct row *row, struct speed_scenario *scenario,
                         struct error *error)
{
    return speed_parse_epsilon(row->value, &scenario->epsilon, error);
}

static bool read_method(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    int method;
    if (!parse_choice(row->value, speed_method_names, SPEED_METHODS, &method, error))
        return false;
    scenario->method = (enum speed_method)method;
    return true;
}

static bool read_unit(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    static const char *const units[] = {"points", "evs"};
    int unit;
    if (!parse_choice(row->value, units, COUNT_OF(units), &unit, error))
        return false;
    scenario->population.spreads_in_evs = unit;
    return true;
}

static bool read_sweep(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    return speed_parse_sweep(row->value, &scenario->sweep, error);
}

static bool read_note(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    (void)error;
    strings_add(&scenario->notes, row->value);
    return true;
}

/* The rows may come in any order, so they are read in passes. */
enum pass { PASS_SETTINGS, PASS_ENTRIES, PASS_CHANGES, PASSES };

static const struct row_kind {
    const char *key;
    enum pass pass;
    bool repeats;
    bool (*read)(const struct row *row, struct speed_scenario *scenario, struct error *error);
    const char *fields[5];
} row_kinds[] = {
    {"name", PASS_SETTINGS, false, NULL, {0}},
    {"population", PASS_SETTINGS, false, speed_read_population, {"bases", "at", "height", "floor"}},
    {"rules", PASS_SETTINGS, false, read_rules, {0}},
    {"levels", PASS_SETTINGS, false, read_levels, {0}},
    {"level", PASS_SETTINGS, false, read_level, {0}},
    {"nature-cost", PASS_SETTINGS, false, read_nature_cost, {0}},
    {"epsilon", PASS_SETTINGS, false, read_epsilon, {0}},
    {"method", PASS_SETTINGS, false, read_method, {0}},
    {"spreads", PASS_SETTINGS, false, read_unit, {0}},
    {"sweep", PASS_SETTINGS, false, read_sweep, {0}},
    {"note", PASS_SETTINGS, true, read_note, {0}},
    {"species", PASS_ENTRIES, true, NULL, {"share", "scarf", "spreads", "base"}},
    {"base", PASS_ENTRIES, true, NULL, {"share", "scarf", "spreads"}},
    {"bar", PASS_CHANGES, true, speed_read_bar, {"height"}},
    {"popular", PASS_CHANGES, false, speed_read_popular, {"share", "scarf"}},
};

static const struct row_kind *kind_of(const struct row *row)
{
    for (size_t i = 0; i < COUNT_OF(row_kinds); i++)
        if (row_is(row, row_kinds[i].key))
            return &row_kinds[i];
    return NULL;
}

bool speed_is_team_row(const struct row *row)
{
    return row_is(row, "member") || text_starts_with(row->key, "team-");
}

/* Consumes the message. */
static void report(const struct reader *reader, enum severity severity, size_t index, char *message)
{
    int line = reader->section->rows.items[index]->line;
    problems_add(reader->problems, severity, line, "%s", message)->row = (int)index;
    free(message);
}

static void check_fields(const struct reader *reader, const struct row_kind *kind, size_t index)
{
    const struct row *row = reader->section->rows.items[index];
    for (size_t i = 0; i < row->field_count; i++) {
        const char *const *known = kind->fields;
        while (*known && strcasecmp(*known, row->fields[i].name) != 0)
            known++;
        if (!*known)
            report(reader, SEVERITY_WARNING, index,
                   xformat("%s: unknown field \"%s\" is ignored", row->key, row->fields[i].name));
    }
}

static void read_row(struct reader *reader, const struct row_kind *kind, size_t index)
{
    const struct row *row = reader->section->rows.items[index];
    struct error error;
    double lost = -1;
    check_fields(reader, kind, index);
    if (kind->pass == PASS_ENTRIES) {
        if (!speed_read_entry(row, &reader->scenario->population, &lost, &error))
            report(reader, SEVERITY_ERROR, index,
                   xformat("%s %s: %s", row->key, row->value, error.message));
    } else if (kind->read && !kind->read(row, reader->scenario, &error)) {
        report(reader, SEVERITY_ERROR, index, xformat("%s: %s", row->key, error.message));
    }
    if (lost >= 0)
        ARRAY_PUSH(reader->unknowns, (struct unknown){index, lost});
}

static void read_pass(struct reader *reader, enum pass pass)
{
    bool seen[COUNT_OF(row_kinds)] = {0};
    for (size_t index = 0; index < reader->section->rows.count; index++) {
        const struct row *row = reader->section->rows.items[index];
        const struct row_kind *kind = kind_of(row);
        if (kind && kind->pass == pass && seen[kind - row_kinds] && !kind->repeats) {
            report(reader, SEVERITY_WARNING, index,
                   xformat("%s is already set above; this row is ignored", row->key));
        } else if (kind && kind->pass == pass) {
            seen[kind - row_kinds] = true;
            read_row(reader, kind, index);
        } else if (!kind && pass == PASS_SETTINGS && !speed_is_team_row(row)) {
            report(reader, SEVERITY_WARNING, index,
                   xformat("unknown key \"%s\" is ignored", row->key));
        }
    }
}

static void report_unknowns(const struct reader *reader)
{
    double lost = 0;
    ARRAY_EACH (unknown, reader->unknowns)
        lost += unknown->weight;
    double total = lost + speed_population_weight(&reader->scenario->population);
    ARRAY_EACH (unknown, reader->unknowns) {
        const char *name = reader->section->rows.items[unknown->row]->value;
        const char *nearest =
            unknown - reader->unknowns.items < MOST_SUGGESTIONS ? species_suggest(name) : NULL;
        struct strbuf text = {0};
        strbuf_addf(&text, "unknown species \"%s\" is left out, with ", name);
        percent_format(total > 0 ? unknown->weight / total : 0, &text);
        strbuf_add(&text, " of the field");
        if (nearest)
            strbuf_addf(&text, "; did you mean \"%s\"?", nearest);
        report(reader, SEVERITY_WARNING, unknown->row, strbuf_take(&text));
    }
    if (lost > 0) {
        const char *first = reader->section->rows.items[reader->unknowns.items[0].row]->value;
        struct strbuf text = {0};
        percent_format(lost / total, &text);
        strbuf_addf(&text, " of the field is left out under unknown names, such as %s.", first);
        ARRAY_PUSH(reader->scenario->notes, strbuf_take(&text));
    }
}

static int median_base(const struct speed_game *game)
{
    double below = 0;
    ARRAY_EACH (class, game->classes)
        if ((below += class->share) >= 0.5)
            return class->base;
    return ARRAY_LAST(game->classes).base;
}

static void choose_defaults(const struct section *section, struct speed_scenario *scenario)
{
    scenario->landmarks = speed_landmarks(&scenario->game);
    if (!section_row(section, "epsilon"))
        scenario->epsilon = scenario->landmarks.typical;
    if (!section_row(section, "sweep"))
        scenario->sweep = speed_usual_sweep(&scenario->landmarks);
    if (!section_row(section, "popular"))
        scenario->popular.base = median_base(&scenario->game);
}

static void read_section(struct reader *reader)
{
    const struct section *section = reader->section;
    struct speed_scenario *scenario = reader->scenario;
    if (section->rows.count > SPEED_MOST_ENTRIES) {
        report(reader, SEVERITY_ERROR, SPEED_MOST_ENTRIES,
               xformat("a speed scenario can have at most %d rows", SPEED_MOST_ENTRIES));
        return;
    }
    for (enum pass pass = 0; pass < PASSES; pass++)
        read_pass(reader, pass);
    report_unknowns(reader);
    if (problems_count(reader->problems, SEVERITY_ERROR))
        return;
    struct error error;
    if (speed_game_build(&scenario->population, &scenario->rules, &scenario->game, &error))
        choose_defaults(section, scenario);
    else
        problems_add(reader->problems, SEVERITY_ERROR, section->line, "%s", error.message);
}

bool speed_scenario_read(const struct section *section, struct speed_scenario *scenario,
                         struct problems *problems, struct error *error)
{
    *scenario = (struct speed_scenario){.name = xstrdup(section_name(section)),
                                        .rules = speed_rules_default(speed_section_rules(section)),
                                        .popular.share = SPEED_POPULAR_SHARE};
    struct problems found = {0};
    struct reader reader = {section, scenario, &found, {0}};
    read_section(&reader);
    bool ok = true;
    ARRAY_EACH (problem, found) {
        if (ok && problem->severity == SEVERITY_ERROR)
            ok = FAIL_AT(error, problem->line, "%s", problem->message);
        if (problems)
            problems_add(problems, problem->severity, problem->line, "%s", problem->message)->row =
                problem->row;
    }
    problems_free(&found);
    ARRAY_FREE(reader.unknowns);
    return ok;
}

void speed_scenario_free(struct speed_scenario *scenario)
{
    free(scenario->name);
    free(scenario->popular.name);
    speed_population_free(&scenario->population);
    speed_game_free(&scenario->game);
    strings_free(&scenario->notes);
}

int speed_section_shape(const struct section *section)
{
    const char *name = section_get(section, "population");
    int kind;
    return name && parse_choice(name, speed_shape_names, SHAPE_KINDS, &kind, NULL) ? kind : -1;
}

enum speed_rules_kind speed_section_rules(const struct section *section)
{
    const char *name = section_get(section, "rules");
    int kind;
    if (name && parse_choice(name, speed_rules_names, RULES_KINDS, &kind, NULL))
        return (enum speed_rules_kind)kind;
    return speed_section_shape(section) >= 0 ? RULES_SIMPLE : RULES_CHAMPIONS;
}

/* Steps *index past the next row that is not ignored, and returns that; NULL at the end. */
static const struct row *next_row(const struct section *section, size_t *index,
                                  bool (*ignored)(const struct row *row))
{
    while (*index < section->rows.count) {
        const struct row *row = section->rows.items[(*index)++];
        if (!ignored(row))
            return row;
    }
    return NULL;
}

static bool same_but_for(const struct section *a, const struct section *b,
                         bool (*ignored)(const struct row *row))
{
    for (size_t i = 0, j = 0;;) {
        const struct row *left = next_row(a, &i, ignored), *right = next_row(b, &j, ignored);
        if (!left || !right)
            return left == right;
        if (left != right && !row_equal(left, right))
            return false;
    }
}

bool speed_same_scenario(const struct section *a, const struct section *b)
{
    return same_but_for(a, b, speed_is_team_row);
}

static bool leaves_sweep_alone(const struct row *row)
{
    return row_is(row, "epsilon") || row_is(row, "popular") || speed_is_team_row(row);
}

bool speed_same_sweep(const struct section *a, const struct section *b)
{
    return same_but_for(a, b, leaves_sweep_alone);
}

void speed_check(const struct document *document, struct problems *problems)
{
    for (size_t index = 0; index < document->sections.count; index++) {
        if (!section_is(document->sections.items[index], KIND_SPEED))
            continue;
        struct speed_scenario scenario;
        size_t first = problems->count;
        speed_scenario_read(document->sections.items[index], &scenario, problems, NULL);
        speed_scenario_free(&scenario);
        for (size_t i = first; i < problems->count; i++)
            problems->items[i].section = (int)index;
    }
}
