#include "core/dex/cards.h"

#include "core/base/text.h"
#include "core/dex/species.h"

enum { LONGEST_NAME = 120, MOST_WORDS = 12, LONGEST_SPECIES_WORDS = 3 };

/* Words on a Pokémon's card that settle its stage, whatever the species. All are folded, and each
 * stands between bars. */
static const char NEVER_BASIC[] = "|vmax|vstar|union|break|turbo|lv.x|niv.x|legend|legende|";
static const char ALWAYS_BASIC[] = "|v|radiant|radieux|radieuse|strahlende|strahlender|strahlendes|"
                                   "かがやく|shining|ひかる|☆|★|◇|♢|{*}|prism|star|"
                                   "g|gl|c|fb|e4|"                           /* Pokémon SP */
                                   "bloodmoon|vermeille|blutmond|アカツキ|"; /* Ursaluna's forme */
static const char OLD_MEGA[] = "|m|primal|primo|proto|ゲンシ|";
static const char TAG_TEAM[] = "|&|et|";
/* Endings that only a Pokémon's name has. */
static const char RULE_BOXES[] = "|ex|gx|v|vmax|vstar|union|break|";

/* The card game makes the evolution of a baby a Basic, except for the evolutions of these. */
static const char BASIC_BABIES[] = "|Togepi|Riolu|Toxel|";

static const char BASIC_LANDS[] = "|plains|island|swamp|mountain|forest|wastes|"
                                  "plaine|ile|marais|montagne|foret|landes|"
                                  "ebene|insel|sumpf|gebirge|wald|odnis|"
                                  "平地|島|沼|山|森|荒地|";

static bool is_among(const char *word, const char *list)
{
    char *key = xformat("|%s|", word);
    bool found = !strchr(word, '|') && strstr(list, key);
    free(key);
    return found;
}

static bool has_word(const struct strings *words, const char *list)
{
    ARRAY_EACH (word, *words)
        if (is_among(*word, list))
            return true;
    return false;
}

/* Folded, but with the voicing marks back on their kana, as in the lists above. */
static char *plain_name(const char *name)
{
    char *folded = text_fold(name), *plain = text_tidy(folded);
    free(folded);
    return plain;
}

enum script { SCRIPT_NONE, SCRIPT_LATIN, SCRIPT_HIRAGANA, SCRIPT_KATAKANA, SCRIPT_OTHER };

static enum script script_of(int codepoint)
{
    if (codepoint == ' ' || codepoint == '-' || codepoint == '(' || codepoint == ')')
        return SCRIPT_NONE;
    if (codepoint >= 0x3041 && codepoint <= 0x3096)
        return SCRIPT_HIRAGANA;
    if (codepoint >= 0x30A1 && codepoint <= 0x30FC)
        return SCRIPT_KATAKANA;
    return codepoint < 0x250 && codepoint != '&' ? SCRIPT_LATIN : SCRIPT_OTHER;
}

/* Japanese has no spaces, but a change of script parts かがやく, ゲッコウガ and ex. A name too
 * long to be a card's has no words. */
static struct strings split_words(const char *name)
{
    struct strings words = {0};
    char *plain = plain_name(strlen(name) <= LONGEST_NAME ? name : "");
    enum script current = SCRIPT_NONE;
    for (const char *next = plain, *at = plain, *start = plain; words.count < MOST_WORDS;
         at = next) {
        enum script script = *at ? script_of(text_next(&next)) : SCRIPT_NONE;
        if (script != current && current != SCRIPT_NONE)
            ARRAY_PUSH(words, xstrndup(start, (size_t)(at - start)));
        start = script != current ? at : start;
        current = script;
        if (!*at)
            break;
    }
    free(plain);
    return words;
}

struct mention {
    const struct species *species; /* NULL if there is none */
    size_t end;                    /* the index of the word after it */
    bool glued;                    /* to the end of a longer word */
};

static const struct species *official_species(const char *name)
{
    const struct species *species = species_named(name);
    return species && !species_is(species, SPECIES_FAN_MADE) ? species_base(species) : NULL;
}

/* The species at the end of a word such as メガルカリオ or ブラックキュレム. */
static const struct species *species_ending(const char *word)
{
    const struct species *species = NULL;
    const char *rest = word;
    if (script_of(text_next(&rest)) != SCRIPT_KATAKANA)
        return NULL;
    for (; !species && strlen(rest) >= strlen("ロトム"); text_next(&rest))
        species = official_species(rest);
    return species;
}

/* The longest run of words wins: Porygon-Z over Porygon. */
static struct mention find_species(const struct strings *words)
{
    struct mention mention = {0};
    struct strbuf run = {0};
    for (size_t length = LONGEST_SPECIES_WORDS; length > 0; length--) {
        for (size_t first = 0; !mention.species && first + length <= words->count; first++) {
            strbuf_truncate(&run, 0);
            for (size_t i = first; i < first + length; i++)
                strbuf_add(&run, words->items[i]);
            mention = (struct mention){official_species(run.data), first + length, false};
        }
    }
    strbuf_free(&run);
    for (size_t i = 0; !mention.species && i < words->count; i++)
        mention = (struct mention){species_ending(words->items[i]), i + 1, true};
    return mention;
}

enum verdict card_is_pokemon(const char *name)
{
    struct strings words = split_words(name);
    struct mention mention = find_species(&words);
    enum verdict verdict = VERDICT_NO;
    if (mention.species) {
        const char *next = mention.end < words.count ? words.items[mention.end] : NULL;
        /* French puts the owner, the region and "radieux" last. */
        bool whole = next ? is_among(next, "|de|d'alola|radieux|radieuse|") : !mention.glued;
        verdict = whole || has_word(&words, RULE_BOXES) || species_find(name) ? VERDICT_YES
                                                                              : VERDICT_UNKNOWN;
    }
    strings_free(&words);
    return verdict;
}

static bool species_is_basic(const struct species *species)
{
    const struct species *previous = species_previous(species);
    /* Meltan evolves only in Pokémon GO, and in the cards. */
    if (species_is(species, SPECIES_FOSSIL) || text_equal(species_name(species), "Melmetal"))
        return false;
    return !previous ||
           (species_is(previous, SPECIES_BABY) && !is_among(species_name(previous), BASIC_BABIES));
}

/* Charizard-EX is a Basic and Charizard ex is not, so a name typed all in capitals cannot tell. */
static enum verdict capital_ex_verdict(const char *name, const struct strings *words)
{
    if (is_among(words->items[0], OLD_MEGA) && !text_starts_with(name, "M. "))
        return VERDICT_NO;
    bool shouted = text_is_ascii(name) && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    return shouted ? VERDICT_UNKNOWN : VERDICT_YES;
}

static enum verdict basic_verdict(const char *name, const struct strings *words)
{
    if (has_word(words, NEVER_BASIC))
        return VERDICT_NO;
    if (has_word(words, ALWAYS_BASIC) || (has_word(words, "|gx|") && has_word(words, TAG_TEAM)))
        return VERDICT_YES;
    const struct species *species = find_species(words).species;
    if (!species)
        return VERDICT_UNKNOWN;
    bool basic = species_is_basic(species);
    bool mega = has_word(words, "|mega|") ||
                (text_starts_with(words->items[0], "メガ") && !official_species(words->items[0]));
    /* Only the Floette with the Eternal Flower, which never evolves, has a Mega. */
    if (mega)
        return basic || text_equal(species_name(species), "Floette") ? VERDICT_YES : VERDICT_NO;
    if (text_ends_with(name, "EX") && has_word(words, "|ex|")) {
        enum verdict verdict = capital_ex_verdict(name, words);
        return verdict == VERDICT_UNKNOWN && basic ? VERDICT_YES : verdict;
    }
    return basic ? VERDICT_YES : VERDICT_NO;
}

enum verdict card_is_basic(const char *name)
{
    struct strings words = split_words(name);
    enum verdict verdict = basic_verdict(name, &words);
    strings_free(&words);
    return verdict;
}

bool card_is_energy(const char *name)
{
    char *plain = plain_name(name);
    bool energy = text_ends_with(plain, " energy") || text_ends_with(plain, "-energie") ||
                  text_starts_with(plain, "energie ") || text_ends_with(plain, "エネルギー");
    free(plain);
    return energy;
}

enum verdict card_is_land(const char *name)
{
    static const char *const snow[] = {"snow-covered ", "冠雪の"};
    char *plain = plain_name(name);
    const char *type = plain;
    for (size_t i = 0; i < COUNT_OF(snow); i++)
        type += text_starts_with(type, snow[i]) ? strlen(snow[i]) : 0;
    bool basic = is_among(type, BASIC_LANDS);
    free(plain);
    return basic ? VERDICT_YES : VERDICT_UNKNOWN;
}
