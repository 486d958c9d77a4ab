#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/speed/model/nature.h"
#include "core/speed/rows/team.h"
#include "core/speed/rows/team_words.h"

static const char *const member_fields[] = {"nickname", "gender", "item",   "ability",
                                            "level",    "evs",    "points", "nature",
                                            "ivs",      "move",   "also",   "base"};
static const char *const halving_items[] = {"Iron Ball",  "Macho Brace",  "Power Anklet",
                                            "Power Band", "Power Belt",   "Power Bracer",
                                            "Power Lens", "Power Weight", "くろいてっきゅう"};

struct reader {
    const struct section *section;
    const struct speed_scenario *scenario;
    struct team *team;
    struct problems *problems;
    struct error *error;
    bool failed;
};

int team_find_slot(const struct section *section, int slot)
{
    for (size_t index = 0; index < section->rows.count; index++)
        if (row_is(section->rows.items[index], TEAM_MEMBER) && slot-- == 0)
            return (int)index;
    return -1;
}

static void report(struct reader *reader, int index, enum severity severity, const char *message)
{
    int line = reader->section->rows.items[index]->line;
    if (reader->problems)
        problems_add(reader->problems, severity, line, "%s", message)->row = index;
    if (severity == SEVERITY_ERROR && !reader->failed) {
        reader->failed = true;
        error_set(reader->error, line, "%s", message);
    }
}

static struct team_forme forme_of(const struct species *species)
{
    return (struct team_forme){species_name(species), species->base_speed};
}

/* A crowned forme is there from the first turn; any other that changes the speed comes later. */
static void set_formes(struct team_member *member, const struct species *species, const char *item)
{
    const struct species *later = species_holding(species, item);
    if (species_is(species, SPECIES_MEGA)) {
        later = species;
        species = species_before_battle(species);
    }
    if (later && text_equal(later->forme, "Crowned"))
        species = later;
    member->formes[member->forme_count++] = forme_of(species);
    if (later && (species_is(later, SPECIES_MEGA) || later->base_speed != species->base_speed))
        member->formes[member->forme_count++] = forme_of(later);
}

static bool read_stats(const struct row *row, const char *field, int most, int stats[TEAM_STATS],
                       struct error *error)
{
    const char *text = row_field(row, field);
    return !text || team_stats_parse(text, most, stats, error) ||
           FAIL_WITHIN(error, 0, "%s", field);
}

bool team_read_spread(const struct row *row, const struct speed_rules *rules,
                      struct team_member *member, struct error *error)
{
    const char *level = row_field(row, "level"), *nature = row_field(row, "nature");
    bool standard = rules->kind == RULES_STANDARD;
    if (row_field(row, "evs") && row_field(row, "points"))
        return FAIL(error, "it has both EVs and points");
    member->in_evs = row_field(row, "evs") || (standard && !row_field(row, "points"));
    member->level = standard && member->in_evs ? rules->level : 50;
    int amounts[TEAM_STATS] = {0}, ivs[TEAM_STATS] = {[TEAM_SPEED_STAT] = SPEED_MOST_IV};
    if (!read_stats(row, "evs", SPEED_MOST_OLD_EVS, amounts, error) ||
        !read_stats(row, "points", SPEED_MOST_POINTS, amounts, error) ||
        !read_stats(row, "ivs", SPEED_MOST_IV, ivs, error))
        return false;
    if (level && member->in_evs && !parse_int(level, 1, SPEED_MOST_LEVEL, &member->level, error))
        return FAIL_WITHIN(error, 0, "level");
    member->nature = nature ? nature_find(nature) : -1;
    if (nature && member->nature < 0)
        return FAIL(error, "\"%s\" is not a nature", nature);
    member->spread =
        (struct team_spread){MIN(amounts[TEAM_SPEED_STAT], SPEED_MOST_EVS),
                             member->in_evs ? ivs[TEAM_SPEED_STAT] : SPEED_MOST_IV,
                             nature ? nature_on_speed(member->nature) : NATURE_NEUTRAL};
    member->spent_elsewhere = 0;
    for (int stat = 0; stat < TEAM_SPEED_STAT; stat++)
        member->spent_elsewhere += amounts[stat];
    return true;
}

static void warn_of_unknown_fields(struct reader *reader, int index)
{
    const struct row *row = reader->section->rows.items[index];
    struct error cause;
    for (size_t i = 0; i < row->field_count; i++) {
        if (parse_choice(row->fields[i].name, member_fields, COUNT_OF(member_fields), &(int){0},
                         NULL))
            continue;
        error_set(&cause, 0, "unknown field \"%s\": kept, but not used", row->fields[i].name);
        report(reader, index, SEVERITY_WARNING, cause.message);
    }
}

static void warn_of_unknown_species(struct reader *reader, int index)
{
    const char *name = reader->section->rows.items[index]->value, *nearest = species_suggest(name);
    char *message =
        xformat("unknown species \"%s\" is left out of the team%s%s%s", name,
                nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "");
    report(reader, index, SEVERITY_WARNING, message);
    free(message);
}

static bool read_member(struct reader *reader, int index, int slot, struct error *error)
{
    const struct row *row = reader->section->rows.items[index];
    const char *item = row_field(row, "item"), *base = row_field(row, "base");
    const struct species *species = species_find(row->value);
    struct team_member member = {.row = index, .slot = slot};
    warn_of_unknown_fields(reader, index);
    if (!team_read_spread(row, &reader->scenario->rules, &member, error))
        return false;
    if (base && !parse_int(base, 1, SPEED_MOST_BASE, &member.formes[0].base, error))
        return FAIL_WITHIN(error, 0, "base");
    if (!species && !base) {
        warn_of_unknown_species(reader, index);
        return true;
    }
    item = item ? item : "";
    member.name = xstrdup(row->value);
    if (base)
        member.formes[member.forme_count++].name = member.name;
    else
        set_formes(&member, species, item);
    member.scarf = text_mentions(item, "choice scarf") || text_mentions(item, "choicescarf") ||
                   text_mentions(item, "こだわりスカーフ");
    member.iron_ball = parse_choice(item, halving_items, COUNT_OF(halving_items), &(int){0}, NULL);
    ARRAY_PUSH(reader->team->members, member);
    return true;
}

static bool read_setting(struct reader *reader, int index, struct error *error)
{
    const struct row *row = reader->section->rows.items[index];
    if (section_find(reader->section, row->key, NULL) != index)
        return FAIL(error, "it is set twice");
    if (row_is(row, TEAM_OURS))
        return team_side_parse(row->value, &reader->team->ours, error);
    if (row_is(row, TEAM_THEIRS))
        return team_side_parse(row->value, &reader->team->theirs, error);
    if (row_is(row, TEAM_TRICK_ROOM))
        return parse_boolean(row->value, &reader->team->trick_room, error);
    if (!row_is(row, TEAM_NAME) && !row_is(row, TEAM_TARGET))
        report(reader, index, SEVERITY_WARNING, "unknown team setting: kept, but not used");
    return true;
}

static void refuse(struct reader *reader, int index, const char *what, struct error *cause)
{
    error_wrap(cause, 0, "%s", what);
    report(reader, index, SEVERITY_ERROR, cause->message);
}

bool team_read(const struct section *section, const struct speed_scenario *scenario,
               struct team *team, struct problems *problems, struct error *error)
{
    *team = (struct team){0};
    struct reader reader = {section, scenario, team, problems, error, false};
    struct error cause;
    for (int i = 0, rows = 0; i < (int)section->rows.count; i++) {
        const struct row *row = section->rows.items[i];
        bool member = row_is(row, TEAM_MEMBER), setting = !member && speed_is_team_row(row);
        rows += member;
        if (rows > TEAM_MOST_MEMBERS) {
            error_set(&cause, 0, "more members than the limit of %d", TEAM_MOST_MEMBERS);
            refuse(&reader, i, "the team", &cause);
            return false;
        }
        if (member && !read_member(&reader, i, rows - 1, &cause))
            refuse(&reader, i, row->value, &cause);
        if (setting && !read_setting(&reader, i, &cause))
            refuse(&reader, i, row->key, &cause);
    }
    int target = section_find(section, TEAM_TARGET, NULL);
    if (target >= 0 &&
        !team_target_parse(section->rows.items[target]->value, team, &scenario->population,
                           &scenario->rules, &team->target, &cause))
        refuse(&reader, target, "the target", &cause);
    return !reader.failed;
}

static bool has_team_rows(const struct section *section)
{
    ARRAY_EACH (row, section->rows)
        if (speed_is_team_row(*row))
            return true;
    return false;
}

void team_check(const struct document *document, struct problems *problems)
{
    for (size_t index = 0; index < document->sections.count; index++) {
        const struct section *section = document->sections.items[index];
        if (!section_is(section, KIND_SPEED) || !has_team_rows(section))
            continue;
        struct speed_scenario scenario;
        struct team team;
        size_t first = problems->count;
        speed_scenario_read(section, &scenario, NULL, NULL);
        team_read(section, &scenario, &team, problems, NULL);
        for (size_t i = first; i < problems->count; i++)
            problems->items[i].section = (int)index;
        team_free(&team);
        speed_scenario_free(&scenario);
    }
}
