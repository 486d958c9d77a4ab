#include "core/speed/rows/population_rows.h"

#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/dex/species.h"

static bool parse_part(const char *text, double *out, struct error *error)
{
    return parse_real(text, out, error) &&
           ((*out >= 0 && *out <= 1) || FAIL(error, "\"%s\" is not from 0%% to 100%%", text));
}

/* These leave *out alone when the row has no such field. */
static bool read_weight(const struct row *row, const char *field, double *out, struct error *error)
{
    const char *text = row_field(row, field);
    if (text &&
        !(parse_real(text, out, error) && (*out >= 0 || FAIL(error, "\"%s\" is negative", text))))
        return FAIL_WITHIN(error, 0, "%s", field);
    return true;
}

static bool read_part(const struct row *row, const char *field, double *out, struct error *error)
{
    const char *text = row_field(row, field);
    return !text || parse_part(text, out, error) || FAIL_WITHIN(error, 0, "%s", field);
}

static bool read_base(const struct row *row, const char *field, int *out, struct error *error)
{
    const char *text = row_field(row, field);
    return !text || parse_int(text, 0, SPEED_MOST_BASE, out, error) ||
           FAIL_WITHIN(error, 0, "%s", field);
}

/* A bare `scarf` means all of them. */
static bool read_scarf(const struct row *row, double *out, struct error *error)
{
    *out = text_equal(row_field(row, "scarf"), "");
    return *out > 0 || read_part(row, "scarf", out, error);
}

static bool read_shape(const struct row *row, struct speed_shape *shape, struct error *error)
{
    const char *bases = row_field(row, "bases");
    struct range range = {shape->first, shape->last};
    if (bases && !parse_range(bases, (struct range){0, SPEED_MOST_BASE}, &range, error))
        return FAIL_WITHIN(error, 0, "bases");
    shape->first = (int)range.first;
    shape->last = (int)range.last;
    shape->at = (shape->first + shape->last) / 2;
    if (!read_base(row, "at", &shape->at, error) ||
        !read_weight(row, "height", &shape->height, error) ||
        !read_weight(row, "floor", &shape->floor, error))
        return false;
    if (shape->kind != SHAPE_UNIFORM && (shape->at < shape->first || shape->at > shape->last))
        return FAIL(error, "at: %d is outside the bases, %d-%d", shape->at, shape->first,
                    shape->last);
    return true;
}

static void add_fully_evolved(struct speed_population *population)
{
    for (size_t i = 0; i < species_count(); i++) {
        const struct species *species = species_at(i);
        if (species_is(species, SPECIES_FULLY_EVOLVED) &&
            !species_is(species, SPECIES_BATTLE_ONLY | SPECIES_COSMETIC | SPECIES_FAN_MADE))
            speed_population_add(population, species_name(species), species->base_speed, 1);
    }
}

bool speed_read_population(const struct row *row, struct speed_scenario *scenario,
                           struct error *error)
{
    const char *names[SHAPE_KINDS + 1] = {[SHAPE_KINDS] = SPEED_FULLY_EVOLVED};
    memcpy(names, speed_shape_names, sizeof speed_shape_names);
    int kind;
    if (!parse_choice(row->value, names, COUNT_OF(names), &kind, error))
        return false;
    if (kind == SHAPE_KINDS) {
        add_fully_evolved(&scenario->population);
        return true;
    }
    scenario->shape = speed_shape_default((enum speed_shape_kind)kind);
    if (!read_shape(row, &scenario->shape, error))
        return false;
    speed_population_add_shape(&scenario->population, &scenario->shape);
    return true;
}

/* One word, such as "32+=41.2%", which is cut up in place. */
static bool parse_spread(char *word, bool in_evs, struct speed_spread *spread, struct error *error)
{
    char *equals = strchr(word, '=');
    if (!equals || equals == word)
        return FAIL(error, "\"%s\" is not AMOUNT=PART, such as 32+=40%%", word);
    spread->nature = equals[-1] == '+'   ? NATURE_PLUS
                     : equals[-1] == '-' ? NATURE_MINUS
                                         : NATURE_NEUTRAL;
    equals[spread->nature == NATURE_NEUTRAL ? 0 : -1] = '\0';
    if (!parse_int(word, 0, SPEED_MOST_OLD_EVS, &spread->amount, error))
        return false;
    if (!in_evs && spread->amount > SPEED_MOST_POINTS)
        return FAIL(error, "%d is over %d points; if these are EVs, set \"spreads = evs\"",
                    spread->amount, SPEED_MOST_POINTS);
    return parse_part(equals + 1, &spread->share, error);
}

static bool read_spreads(const char *text, bool in_evs, struct speed_entry *entry,
                         struct error *error)
{
    char *words = xstrdup(text), *rest;
    bool ok = true;
    for (char *word = strtok_r(words, " \t", &rest); ok && word;
         word = strtok_r(NULL, " \t", &rest)) {
        struct speed_spread spread;
        ok = parse_spread(word, in_evs, &spread, error);
        if (ok)
            ARRAY_PUSH(entry->spreads, spread);
    }
    free(words);
    /* Parts that were rounded one by one may come to a little over the whole. */
    double coverage = speed_entry_coverage(entry);
    if (ok && coverage > 1.02)
        ok = FAIL(error, "they add up to %.4g%%, which is more than the whole species",
                  100 * coverage);
    return ok || FAIL_WITHIN(error, 0, "spreads");
}

bool speed_read_entry(const struct row *row, struct speed_population *population, double *lost,
                      struct error *error)
{
    bool named = row_is(row, "species");
    const struct species *species = named ? species_find(row->value) : NULL;
    int base = species ? species->base_speed : -1;
    double weight = 1, scarf;
    *lost = -1;
    if (!(named ? read_base(row, "base", &base, error)
                : parse_int(row->value, 0, SPEED_MOST_BASE, &base, error)) ||
        !read_weight(row, "share", &weight, error) || !read_scarf(row, &scarf, error))
        return false;
    if (base < 0) {
        *lost = weight;
        return true;
    }
    struct speed_entry *entry =
        speed_population_add(population, named ? row->value : NULL, base, weight);
    entry->scarf = scarf;
    const char *spreads = row_field(row, "spreads");
    return !spreads || read_spreads(spreads, population->spreads_in_evs, entry, error);
}

bool speed_read_bar(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    int base;
    double height = -1;
    if (!parse_int(row->value, 0, SPEED_MOST_BASE, &base, error) ||
        !read_weight(row, "height", &height, error))
        return false;
    if (height < 0)
        return FAIL(error, "it needs a height, as in \"bar = %d | height 2\"", base);
    speed_population_set_bar(&scenario->population, base, height);
    return true;
}

bool speed_species_base(const char *name, int *base, struct error *error)
{
    const struct species *species = species_find(name);
    if (species) {
        *base = species->base_speed;
        return true;
    }
    const char *nearest = species_suggest(name);
    return nearest ? FAIL(error, "unknown species \"%s\"; did you mean \"%s\"?", name, nearest)
                   : FAIL(error, "unknown species \"%s\"", name);
}

/* A name in the population comes first: it may have a base speed of its own. */
static bool find_base(const struct speed_population *population, const char *name, int *base,
                      struct error *error)
{
    ARRAY_EACH (entry, population->entries) {
        if (entry->name && strcasecmp(entry->name, name) == 0) {
            *base = entry->base;
            return true;
        }
    }
    return speed_species_base(name, base, error);
}

bool speed_read_popular(const struct row *row, struct speed_scenario *scenario, struct error *error)
{
    struct speed_popular *popular = &scenario->popular;
    double number, scarf;
    if (parse_real(row->value, &number, NULL)) {
        if (!parse_int(row->value, 0, SPEED_MOST_BASE, &popular->base, error))
            return false;
    } else if (find_base(&scenario->population, row->value, &popular->base, error)) {
        replace_string(&popular->name, row->value);
    } else {
        return false;
    }
    if (!read_scarf(row, &scarf, error))
        return false;
    popular->scarf = scarf > 0;
    return read_part(row, "share", &popular->share, error);
}
