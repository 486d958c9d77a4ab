/* A scenario's population as CSV. */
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

const struct exporter population_csv_exporter = {".csv", KIND_SPEED, "the population, as CSV",
                                                 write_csv};
