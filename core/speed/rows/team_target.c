/* From the words that name a target to its speed. */
#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/speed/rows/population_rows.h"
#include "core/speed/rows/team_words.h"

enum { UNSAID = -2, LONGEST_TARGET = 200 };

static bool find_mate(const char *name, const struct team *team, struct team_target *target,
                      struct error *error)
{
    const struct species *species = species_find(name);
    ARRAY_EACH (member, team->members) {
        for (int forme = 0; forme < member->forme_count; forme++) {
            const char *own = member->formes[forme].name;
            if (!text_same_name(own, species ? species_name(species) : name))
                continue;
            struct team_runner runner = team_runner(team, member, forme);
            *target =
                (struct team_target){xformat("our %s", own), team_speed(&runner, member->spread)};
            return true;
        }
    }
    return FAIL(error, "there is no %s on the team", name);
}

/* The population's own entry comes first, as it may have changed the base speed. */
static bool find_opponent(const char *name, const struct speed_population *population,
                          struct team_forme *found, struct error *error)
{
    const struct species *species = species_find(name);
    ARRAY_EACH (entry, population->entries) {
        if (entry->name && text_same_name(entry->name, species ? species_name(species) : name)) {
            *found = (struct team_forme){entry->name, entry->base};
            return true;
        }
    }
    found->name = species ? species_name(species) : NULL;
    return *name ? speed_species_base(name, &found->base, error)
                 : FAIL(error, "name a species, or give a speed alone");
}

/* Takes the spread and the modifiers out of the text, and leaves the name. What is unsaid is as
 * fast as can be, except that an amount alone is neutral and a minus nature alone is slowest. */
static void sort_words(const char *text, bool in_evs, struct team_spread *spread,
                       struct speed_modifiers *modifiers, struct strbuf *name)
{
    struct strings words = {0};
    struct team_spread said = {UNSAID, UNSAID, (enum speed_nature)UNSAID};
    bool only_name = species_named(text); /* as Porygon 2 is */
    team_split_words(text, &words);
    ARRAY_EACH (word, words) {
        if (only_name ||
            !(team_side_word(*word, modifiers) || team_spread_word(*word, in_evs, &said))) {
            strbuf_separate(name, " ");
            strbuf_add(name, *word);
        }
    }
    strings_free(&words);
    team_spread_word(said.nature == NATURE_MINUS && said.amount == UNSAID ? "min" : "max", in_evs,
                     spread);
    if (said.amount != UNSAID)
        *spread = (struct team_spread){said.amount, SPEED_MOST_IV, NATURE_NEUTRAL};
    if (said.iv != UNSAID)
        spread->iv = said.iv;
    if ((int)said.nature != UNSAID)
        spread->nature = said.nature;
}

static char *describe(const char *name, const struct team_runner *runner, struct team_spread spread)
{
    static const char natures[][16] = {"minus nature", "neutral", "plus nature"};
    struct strbuf text = {0}, side = {0};
    strbuf_addf(&text, "%s (%d %s, %s", name, spread.amount, team_unit(runner->member),
                natures[spread.nature - NATURE_MINUS]);
    if (spread.iv != SPEED_MOST_IV)
        strbuf_addf(&text, ", IV %d", spread.iv);
    team_side_format(&runner->modifiers, &side);
    strbuf_addf(&text, "%s%s)", side.length ? ", " : "", strbuf_text(&side));
    strbuf_free(&side);
    return strbuf_take(&text);
}

bool team_target_parse(const char *text, const struct team *team,
                       const struct speed_population *population, const struct speed_rules *rules,
                       struct team_target *target, struct error *error)
{
    *target = (struct team_target){0};
    if (strlen(text) > LONGEST_TARGET)
        return FAIL(error, "longer than the limit of %d bytes", LONGEST_TARGET);
    if (parse_real(text, &(double){0}, NULL)) {
        if (!parse_int(text, 1, SPEED_CAP, &target->speed, error))
            return false;
        target->description = xstrdup("as typed");
        return true;
    }
    if (strncasecmp(text, "my ", 3) == 0 || strncasecmp(text, "our ", 4) == 0)
        return find_mate(strchr(text, ' ') + 1, team, target, error);

    struct team_member opponent = {.in_evs = rules->kind == RULES_STANDARD, .level = rules->level};
    struct team_runner runner = {.member = &opponent, .modifiers = team->theirs};
    struct team_forme forme;
    struct strbuf name = {0};
    sort_words(text, opponent.in_evs, &opponent.spread, &runner.modifiers, &name);
    bool ok = find_opponent(strbuf_text(&name), population, &forme, error) &&
              team_spread_check(opponent.spread, opponent.in_evs, error);
    strbuf_free(&name);
    if (!ok)
        return false;
    runner.base = forme.base;
    *target = (struct team_target){describe(forme.name, &runner, opponent.spread),
                                   team_speed(&runner, opponent.spread)};
    return true;
}
