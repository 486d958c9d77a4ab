/* A scenario's population as CSV, and its team as a Showdown paste. */
#include <strings.h>

#include "core/base/text.h"
#include "core/report/report.h"
#include "core/speed/formats/formats.h"
#include "core/speed/rows/team.h"

static void write_spreads(const struct speed_entry *entry, struct strbuf *out)
{
    static const char signs[][2] = {"-", "", "+"};
    ARRAY_EACH (spread, entry->spreads) {
        strbuf_addf(out, "%s%d%s=", spread == entry->spreads.items ? "" : " ", spread->amount,
                    signs[spread->nature - NATURE_MINUS]);
        real_format(spread->share, out);
    }
}

static void write_population(const struct speed_scenario *scenario, struct strbuf *out)
{
    const struct speed_population *population = &scenario->population;
    bool spreads = speed_population_coverage(population) > 0;
    bool level = scenario->rules.kind == RULES_STANDARD;
    strbuf_addf(out, "name,base,weight,scarf%s%s\n", level ? ",field level" : "",
                !spreads                     ? ""
                : population->spreads_in_evs ? ",ev spreads"
                                             : ",point spreads");
    ARRAY_EACH (entry, population->entries) {
        if (entry->name)
            csv_write_text(entry->name, ',', out);
        strbuf_addf(out, ",%d,", entry->base);
        real_format(entry->weight, out);
        strbuf_add_char(out, ',');
        real_format(entry->scarf, out);
        if (level)
            strbuf_addf(out, ",%d", scenario->rules.level);
        strbuf_add(out, spreads ? "," : "");
        write_spreads(entry, out);
        strbuf_add_char(out, '\n');
    }
}

static bool write_csv(const struct document *document, size_t index, struct strbuf *out,
                      struct problems *problems, struct error *error)
{
    const struct section *section = document->sections.items[index];
    struct speed_scenario scenario;
    struct problems found = {0};
    bool ok = speed_scenario_read(section, &scenario, &found, error);
    if (ok) {
        write_population(&scenario, out);
        ARRAY_EACH (problem, found)
            problems_add(problems, problem->severity, problem->line, "%s", problem->message);
        if (section_row(section, TEAM_MEMBER))
            problems_add(problems, SEVERITY_NOTE, 0,
                         "a CSV holds the population alone; a .txt holds the team");
    }
    problems_free(&found);
    speed_scenario_free(&scenario);
    return ok;
}

/* The lines of a set in Showdown's order, where Champions' points too go on the EVs line. */
static const struct {
    const char *field, *before, *after;
} set_lines[] = {
    {"ability", "Ability: ", ""}, {"level", "Level: ", ""}, {"also", "", ""},
    {"evs", "EVs: ", ""},         {"points", "EVs: ", ""},  {"nature", "", " Nature"},
    {"ivs", "IVs: ", ""},         {"move", "- ", ""},
};

/* `value` may be NULL. */
static void write_part(const char *before, const char *value, const char *after, struct strbuf *out)
{
    if (!value || !*value)
        return;
    strbuf_add(out, before);
    text_add_visible(out, value);
    strbuf_add(out, after);
}

static void write_set(const struct row *row, struct strbuf *out)
{
    const struct species *species = species_find(row->value);
    const char *nickname = row_field(row, "nickname");
    bool nicknamed = nickname && *nickname;
    write_part("", nickname, " ", out);
    write_part(nicknamed ? "(" : "", species ? species_name(species) : row->value,
               nicknamed ? ")" : "", out);
    write_part(" (", row_field(row, "gender"), ")", out);
    write_part(" @ ", row_field(row, "item"), "", out);
    for (size_t line = 0; line < COUNT_OF(set_lines); line++) {
        for (size_t i = 0; i < row->field_count; i++) {
            if (strcasecmp(row->fields[i].name, set_lines[line].field) == 0) {
                strbuf_add_char(out, '\n');
                write_part(set_lines[line].before, row->fields[i].value, set_lines[line].after,
                           out);
            }
        }
    }
    strbuf_add_char(out, '\n');
}

static bool write_paste(const struct document *document, size_t index, struct strbuf *out,
                        struct problems *problems, struct error *error)
{
    const struct section *section = document->sections.items[index];
    if (!section_row(section, TEAM_MEMBER))
        return FAIL(error, "\"%s\" has no team to write as a paste; a .csv holds its population",
                    section_name(section));
    write_part("=== ", section_get(section, TEAM_NAME), " ===\n\n", out);
    const char *gap = "";
    ARRAY_EACH (row, section->rows) {
        if (!row_is(*row, TEAM_MEMBER))
            continue;
        strbuf_add(out, gap);
        write_set(*row, out);
        gap = "\n";
        if (row_field(*row, "base"))
            problems_add(problems, SEVERITY_WARNING, (*row)->line,
                         "a paste cannot hold the base speed of %s", (*row)->value);
    }
    return true;
}

const struct exporter population_csv_exporter = {".csv", KIND_SPEED, "the population, as CSV",
                                                 write_csv};
const struct exporter paste_exporter = {".txt", KIND_SPEED, "the team, as a Showdown paste",
                                        write_paste};
