#include "core/deck/rows/read.h"

#include <strings.h>

#include "core/base/parse.h"
#include "core/base/text.h"

struct reader {
    struct saved_deck *saved;
    int copies; /* so far */
    int size;   /* as stated; 0 if not */
    int errors;
};

static bool read_field(const struct row *row, const char *name, int low, int high, int *value,
                       struct error *error)
{
    const char *text = row_field(row, name);
    return !text || parse_int(text, low, high, value, error) || FAIL_WITHIN(error, 0, "%s", name);
}

bool deck_row_copies(const struct row *row, int *copies, struct error *error)
{
    *copies = 1;
    return read_field(row, "copies", 0, DECK_MOST_CARDS, copies, error);
}

bool deck_row_timing(const struct row *row, struct deck_timing *timing, struct error *error)
{
    const char *turn = row_field(row, "turn"), *draws = row_field(row, "draws");
    const char *second = row_field(row, "second");
    *timing = (struct deck_timing){.moment = turn    ? AT_TURN
                                             : draws ? AT_DRAW
                                                     : AT_OPENING_HAND,
                                   .second = second != NULL};
    if (turn && draws)
        return FAIL(error, "give a turn or a number of draws, not both");
    if (second && *second && !parse_boolean(second, &timing->second, error))
        return FAIL_WITHIN(error, 0, "second");
    if (timing->second && !turn)
        return FAIL(error, "going second needs a turn");
    return read_field(row, "turn", 1, DECK_MOST_CARDS, &timing->number, error) &&
           read_field(row, "draws", 0, DECK_MOST_CARDS, &timing->number, error) &&
           read_field(row, "extra", 0, DECK_MOST_CARDS, &timing->extra, error);
}

const struct tag_guesses *saved_deck_guesses(const struct saved_deck *saved, const char *folded_tag)
{
    ARRAY_EACH (guesses, saved->guesses)
        if (strcmp(guesses->tag, folded_tag) == 0)
            return guesses;
    return NULL;
}

static void note_guess(struct saved_deck *saved, const struct field *field, int card)
{
    char *tag = text_fold(field->value);
    const struct tag_guesses *known = saved_deck_guesses(saved, tag);
    size_t index = known ? (size_t)(known - saved->guesses.items) : saved->guesses.count;
    if (known || index == DECK_MOST_TAGS)
        free(tag);
    else
        ARRAY_PUSH(saved->guesses, (struct tag_guesses){.tag = tag});
    if (index == DECK_MOST_TAGS)
        return;
    struct tag_guesses *guesses = &saved->guesses.items[index];
    if (strcasecmp(field->name, "unsure") == 0)
        ARRAY_PUSH(guesses->unsure, card);
    else
        ARRAY_PUSH(guesses->inferred, card);
}

static bool read_card(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck *deck = &reader->saved->deck;
    size_t known = deck->cards.count;
    int copies;
    if (!*row->value)
        return FAIL(error, "it needs a name");
    if (!deck_row_copies(row, &copies, error))
        return FAIL_WITHIN(error, 0, "%s", row->value);
    if (reader->copies + copies > DECK_MOST_CARDS || known == DECK_MOST_CARDS)
        return FAIL(error, "a deck may have at most %d cards", DECK_MOST_CARDS);
    reader->copies += copies;
    struct deck_card *card = deck_add(deck, row->value, copies);
    for (const struct field *field = row->fields; field < row->fields + row->field_count; field++) {
        if (strcasecmp(field->name, "tag") == 0) {
            if (card->tags.count > DECK_MOST_TAGS)
                break;
            deck_card_add_tag(card, field->value);
        } else if (deck->cards.count > known && (strcasecmp(field->name, "inferred") == 0 ||
                                                 strcasecmp(field->name, "unsure") == 0)) {
            note_guess(reader->saved, field, (int)known);
        }
    }
    return card->tags.count <= DECK_MOST_TAGS ||
           FAIL(error, "%s: a card may have at most %d tags", card->name, DECK_MOST_TAGS);
}

static bool read_seen(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck *deck = &reader->saved->deck;
    int index = deck_find(deck, row->value), copies;
    if (index < 0)
        return FAIL(error, "the deck has no card named \"%s\"", row->value);
    struct deck_card *card = &deck->cards.items[index];
    if (!deck_row_copies(row, &copies, error))
        return false;
    if (card->seen + copies > card->copies)
        return FAIL(error, "the deck has only %d of \"%s\"", card->copies, card->name);
    card->seen += copies;
    return true;
}

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

static bool read_question(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck_question question = {.ask = unless_empty(row_field(row, "ask")),
                                     .given = unless_empty(row_field(row, "given"))};
    if (!question.ask && !(question.ask = unless_empty(row->value)))
        return FAIL(error, "it asks nothing");
    if (!deck_row_timing(row, &question.timing, error))
        return FAIL_WITHIN(error, 0, "%s", row->value);
    if (reader->saved->questions.count == DECK_MOST_QUESTIONS)
        return FAIL(error, "a deck may have at most %d questions", DECK_MOST_QUESTIONS);
    ARRAY_PUSH(reader->saved->questions,
               (struct saved_question){*row->value ? row->value : question.ask, question, 0});
    return true;
}

static bool read_game(struct reader *reader, const struct row *row, struct error *error)
{
    const struct deck_game *game = deck_game_find(row->value, error);
    if (game)
        reader->saved->deck = deck_new(game);
    return game != NULL;
}

static bool read_size(struct reader *reader, const struct row *row, struct error *error)
{
    return parse_int(row->value, 0, DECK_MOST_CARDS, &reader->size, error);
}

static bool read_count(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck_setup *setup = &reader->saved->deck.setup;
    int value;
    if (!parse_int(row->value, 0, DECK_MOST_CARDS, &value, error))
        return false;
    if (row_is(row, "hand"))
        setup->hand = value;
    else if (row_is(row, "prizes"))
        setup->prizes = value;
    else
        setup->mulligans = value;
    return true;
}

static bool read_method(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck_setup *setup = &reader->saved->deck.setup;
    int method;
    if (!parse_choice(row->value, deck_method_names, BASIC_METHODS, &method, error))
        return false;
    if (setup->game->method_unpublished)
        setup->method = (enum deck_method)method;
    return true;
}

static bool read_rule(struct reader *reader, const struct row *row, struct error *error)
{
    struct deck_setup *setup = &reader->saved->deck.setup;
    replace_string(row_is(row, "keep") ? &setup->keep : &setup->bottom, unless_empty(row->value));
    return *row->value || FAIL(error, "the rule is empty");
}

/* Rows may stand in any order, so they are read in passes: each needs those of earlier ones. */
enum { PASSES = 3 };
/* A section with this many rows in error is not a deck with mistakes, and is read no further. */
enum { MOST_ERRORS = 1000 };

static const struct row_kind {
    const char *key;
    int pass;
    bool repeats;
    const char *fields; /* between spaces; NULL for rows that others read */
    bool (*read)(struct reader *, const struct row *, struct error *);
} kinds[] = {
    {"card", 1, true, " copies tag printing inferred unsure ", read_card},
    {"game", 0, false, "", read_game},
    {"size", 1, false, "", read_size},
    {"hand", 1, false, "", read_count},
    {"prizes", 1, false, "", read_count},
    {"mulligans", 1, false, "", read_count},
    {"method", 1, false, "", read_method},
    {"keep", 1, false, "", read_rule},
    {"bottom", 1, false, "", read_rule},
    {"question", 1, true, " ask given turn second draws extra ", read_question},
    {"seen", 2, true, " copies ", read_seen},
    {"name", 0, true, NULL, NULL},
    {"aside", 0, true, NULL, NULL},
    {"effect", 0, true, NULL, NULL},
};

static const struct row_kind *kind_of(const struct row *row)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (row_is(row, kinds[i].key))
            return &kinds[i];
    return NULL;
}

static void check_fields(const struct row_kind *kind, const struct row *row, size_t index,
                         struct problems *problems)
{
    for (size_t i = 0; i < row->field_count; i++) {
        char *word = xformat(" %s ", row->fields[i].name);
        if (!strcasestr(kind->fields, word))
            problems_add(problems, SEVERITY_WARNING, row->line, "%s: \"%s\" is not a known field",
                         kind->key, row->fields[i].name)
                ->row = (int)index;
        free(word);
    }
}

static void read_pass(struct reader *reader, int pass, struct problems *problems)
{
    const struct section *section = reader->saved->section;
    bool met[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < section->rows.count && reader->errors < MOST_ERRORS; i++) {
        const struct row *row = section->rows.items[i];
        const struct row_kind *kind = kind_of(row);
        if (!kind && pass == 0)
            problems_add(problems, SEVERITY_WARNING, row->line, "a deck has no \"%s\" rows",
                         row->key)
                ->row = (int)i;
        if (!kind || !kind->read || kind->pass != pass)
            continue;
        struct error error;
        bool again = met[kind - kinds] && !kind->repeats;
        met[kind - kinds] = true;
        check_fields(kind, row, i, problems);
        if (again ? FAIL(&error, "it is given twice") : kind->read(reader, row, &error)) {
            if (kind->read == read_question)
                ARRAY_LAST(reader->saved->questions).row = i;
            continue;
        }
        reader->errors++;
        problems_add(problems, SEVERITY_ERROR, row->line, "%s: %s", kind->key, error.message)->row =
            (int)i;
    }
}

void deck_read_leniently(const struct section *section, struct saved_deck *saved,
                         struct problems *problems)
{
    *saved = (struct saved_deck){.section = section_retain(section), .deck = deck_new(deck_games)};
    struct reader reader = {.saved = saved};
    struct problems unwanted = {0};
    for (int pass = 0; pass < PASSES; pass++)
        read_pass(&reader, pass, problems ? problems : &unwanted);
    problems_free(&unwanted);
    saved->deck.blanks = CLAMP(reader.size - reader.copies, 0, DECK_MOST_CARDS - reader.copies);
}

void deck_read_draft(const struct section *draft, struct saved_deck *saved,
                     struct problems *problems)
{
    struct section *copy = section_draft(draft);
    deck_read_leniently(copy, saved, problems);
    section_release(copy);
}

const struct deck_game *deck_game_of(const struct section *section)
{
    const char *name = section_get(section, "game");
    return name ? deck_game_find(name, NULL) : NULL;
}

bool deck_read(const struct section *section, struct saved_deck *saved, struct error *error)
{
    struct problems problems = {0};
    deck_read_leniently(section, saved, &problems);
    bool ok = true;
    ARRAY_EACH (problem, problems)
        if (ok && problem->severity == SEVERITY_ERROR)
            ok = FAIL_AT(error, problem->line, "%s", problem->message);
    problems_free(&problems);
    return ok;
}

void saved_deck_free(struct saved_deck *saved)
{
    ARRAY_EACH (guesses, saved->guesses) {
        free(guesses->tag);
        ARRAY_FREE(guesses->inferred);
        ARRAY_FREE(guesses->unsure);
    }
    ARRAY_FREE(saved->guesses);
    ARRAY_FREE(saved->questions);
    deck_free(&saved->deck);
    section_release(saved->section);
    saved->section = NULL;
}

const struct saved_question *saved_deck_question(const struct saved_deck *saved, const char *name,
                                                 struct error *error)
{
    ARRAY_EACH (question, saved->questions)
        if (text_same_name(question->name, name))
            return question;
    const char *names[DECK_MOST_QUESTIONS];
    for (size_t i = 0; i < saved->questions.count; i++)
        names[i] = saved->questions.items[i].name;
    int nearest = text_nearest(name, names, saved->questions.count);
    if (saved->questions.count == 0)
        error_set(error, 0, "the deck has no saved questions");
    else
        error_set(error, 0, "no question is named \"%s\"; did you mean \"%s\"?", name,
                  names[MAX(nearest, 0)]);
    return NULL;
}
