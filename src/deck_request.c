#include <stdio.h>

#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/deck/model/query.h"
#include "core/deck/rows/check.h"
#include "core/deck/rows/edit.h"
#include "src/cli.h"
#include "src/deck.h"

const struct setting deck_flags[] = {
    {.key = "card",
     .argument = "NAME=COUNT[:TAG,TAG]",
     .help = "add a card, or replace the file's; may be repeated"},
    {.key = "tag",
     .argument = "TAG=NAME+NAME",
     .help = "tag these cards too, and confirm the tag; may be repeated"},
    {.key = "size", .argument = "N", .help = "fill the deck up to this size with blanks"},
    {.key = "game",
     .argument = "none|pokemon|pocket|magic|commander|yugioh|lorcana|onepiece",
     .help = "whose set-up to follow (default: detected)"},
    {.key = "hand", .argument = "N", .help = "cards in the opening hand"},
    {.key = "prizes", .argument = "N", .help = "cards set aside after the hand, as prizes or Life"},
    {.key = "method",
     .argument = "redeal|basic-first|swap",
     .help = "how Pocket puts a Basic in the hand"},
    {.key = "keep",
     .argument = "EXPR",
     .help = "take a mulligan unless this holds; or karsten, for his policy on lands"},
    {.key = "mulligans", .argument = "N", .help = "the most mulligans to take (default: 1)"},
    {.key = "bottom",
     .argument = "RULES",
     .help = "what to bottom first, such as 'land > 3, Dragon'"},
    {.key = "draws", .argument = "N", .help = "ask after this many draws"},
    {.key = "turn", .argument = "N", .help = "ask after the draw of this turn"},
    {.key = "second", .type = SETTING_SWITCH, .help = "go second"},
    {.key = "extra", .argument = "N", .help = "cards drawn for the opponent's mulligans"},
    {.key = "query",
     .argument = "EXPR",
     .help = "the question, such as 'land >= 2 and each(ramp, threat)'"},
    {.key = "given", .argument = "EXPR", .help = "count only the games in which this holds"},
    {.key = "question", .argument = "NAME", .help = "ask one of the deck's saved questions"},
    {0},
};

static enum status check_pairs(const struct args *args)
{
    if (!args_file(args) && !args_has(args, "card") && !args_has(args, "size"))
        return cli_usage(args, "expected a FILE, or cards given with --card");
    if (args_has(args, "draws") && args_has(args, "turn"))
        return cli_usage(args, "choose one of --draws and --turn");
    if (args_has(args, "query") && args_has(args, "question"))
        return cli_usage(args, "choose one of --query and --question");
    if (args_has(args, "second") && !args_has(args, "turn"))
        return cli_usage(args, "--second needs --turn");
    if (args_has(args, "given") && !args_has(args, "query") && !args_has(args, "question") &&
        !args_has(args, "distribution"))
        return cli_usage(args, "--given needs --query");
    return STATUS_DONE;
}

static enum status check_against_game(const struct args *args, const struct deck_setup *setup)
{
    const struct deck_game *game = setup->game;
    if (args_has(args, "keep") && !deck_game_has_keep_rule(game))
        return cli_usage(args, "--keep needs a game with an optional mulligan, and %s has none",
                         game == deck_games ? "--game none" : game->title);
    if (args_has(args, "bottom") && game->mulligan != MULLIGAN_LONDON)
        return cli_usage(args, "--bottom is for the London mulligan of magic and commander");
    if (args_has(args, "method") && !game->method_unpublished)
        return cli_usage(args, "--method is for --game pocket");
    if (args_has(args, "mulligans") && !setup->keep)
        return cli_usage(args, "--mulligans needs --keep");
    if (args_has(args, "mulligans") && deck_rule_is_karsten(setup->keep))
        return cli_usage(args, "--mulligans does not go with Karsten's policy, which has its own");
    if (args_has(args, "bottom") && !setup->keep)
        return cli_usage(args, "--bottom needs --keep");
    return STATUS_DONE;
}

/* Cuts "NAME=COUNT" at its last "=", and returns the count; NULL if there is none. */
static char *split_count(char *text)
{
    char *sign = strrchr(text, '=');
    if (sign)
        *sign++ = '\0';
    return sign;
}

/* A card that joins a file's list with no tags is recognised by its name, as the list's own were.
 */
static bool apply_card(struct section *draft, const char *value, bool from_file,
                       struct error *error)
{
    char *text = text_tidy(value), *count = split_count(text), *name = text_trim(text);
    char *tag_list = count ? strchr(count, ':') : NULL;
    if (tag_list)
        *tag_list++ = '\0';
    int copies;
    bool ok = count && *name ? parse_int(count, 0, DECK_MOST_CARDS, &copies, error)
                             : FAIL(error, "expected NAME=COUNT or NAME=COUNT:TAG,TAG");
    if (ok && from_file && !tag_list)
        deck_edit_add(draft, name, copies);
    else if (ok)
        deck_edit_copies(draft, name, copies);
    if (ok && tag_list) {
        struct strings tags = {0};
        deck_split_tags(tag_list, &tags);
        deck_edit_tags(draft, name, &tags);
        deck_edit_settle(draft, name);
        strings_free(&tags);
    }
    free(text);
    return ok || FAIL_WITHIN(error, 0, "--card \"%s\"", value);
}

static bool apply_tag(struct section *draft, const char *value, struct error *error)
{
    char *text = text_tidy(value), *term = text, *tag = text_trim(strsep(&term, "="));
    char *key = text_fold(tag);
    struct saved_deck saved;
    deck_read_draft(draft, &saved, NULL);
    bool *set = deck_tagged_set(&saved.deck, key);
    bool ok = term && *key && !strchr(key, ',')
                  ? deck_query_parse_term(&saved.deck, term, set, error)
                  : FAIL(error, "expected TAG=NAME or TAG=NAME+NAME");
    if (ok)
        deck_edit_tag_set(draft, &saved.deck, set, tag);
    saved_deck_free(&saved);
    free(set);
    free(key);
    free(text);
    return ok || FAIL_WITHIN(error, 0, "--tag \"%s\"", value);
}

/* `deck`'s --seen. It adds to the cards that the file, or an earlier --seen, has marked. */
static bool apply_seen(struct section *draft, const char *value, struct error *error)
{
    char *text = text_tidy(value), *count = split_count(text);
    int copies = 1;
    bool ok = !count || parse_int(count, 0, DECK_MOST_CARDS, &copies, error);
    if (ok)
        section_insert(draft, draft->rows.count,
                       row_with_number(row_new("seen", text_trim(text)), "copies", copies));
    free(text);
    return ok || FAIL_WITHIN(error, 0, "--seen \"%s\"", value);
}

static bool apply_flags(const struct args *args, struct section *draft, struct error *error)
{
    static const char *const counts[] = {"size", "hand", "prizes", "mulligans"};
    static const char *const texts[] = {"method", "keep", "bottom"};
    const char *game_name = args_value(args, "game"), *method = args_value(args, "method");
    const struct deck_game *game = game_name ? deck_game_find(game_name, error) : NULL;
    int number;
    if (game_name && !game)
        return FAIL_WITHIN(error, 0, "--game");
    if (method && !parse_choice(method, deck_method_names, BASIC_METHODS, &number, error))
        return FAIL_WITHIN(error, 0, "--method");
    if (game)
        deck_edit_game(draft, game);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (!args_int(args, counts[i], 0, DECK_MOST_CARDS, &number, error))
            return false;
    ARRAY_EACH (flag, args->flags) {
        if (text_equal(flag->name, "card") &&
            !apply_card(draft, flag->value, args_file(args) != NULL, error))
            return false;
        if (parse_choice(flag->name, counts, COUNT_OF(counts), &number, NULL) ||
            parse_choice(flag->name, texts, COUNT_OF(texts), &number, NULL)) {
            section_remove_all(draft, flag->name);
            section_set(draft, flag->name, flag->value);
        }
    }
    ARRAY_EACH (flag, args->flags)
        if ((text_equal(flag->name, "tag") && !apply_tag(draft, flag->value, error)) ||
            (text_equal(flag->name, "seen") && !apply_seen(draft, flag->value, error)))
            return false;
    return true;
}

static bool read_deck(const struct args *args, struct section *draft, struct saved_deck *saved,
                      struct error *error)
{
    int size = 0;
    if (!apply_flags(args, draft, error) || !deck_read(draft, saved, error))
        return false;
    args_int(args, "size", 0, DECK_MOST_CARDS, &size, NULL);
    return !args_has(args, "size") || deck_size(&saved->deck) == size ||
           FAIL(error, "--size is %d, but the cards add up to %d", size, deck_size(&saved->deck));
}

static bool read_question(const struct args *args, struct deck_request *request,
                          struct error *error)
{
    const char *name = args_value(args, "question");
    struct deck_question *question = &request->question;
    if (name && !(request->named = saved_deck_question(&request->saved, name, error)))
        return false;
    if (name)
        *question = request->named->question;
    if (args_has(args, "query"))
        question->ask = args_value(args, "query");
    if (args_has(args, "given"))
        question->given = args_value(args, "given");
    struct deck_timing *timing = &question->timing;
    if (args_has(args, "turn") || args_has(args, "draws")) {
        timing->moment = args_has(args, "turn") ? AT_TURN : AT_DRAW;
        timing->second = args_has(args, "second");
    }
    return args_int(args, "turn", 1, DECK_MOST_CARDS, &timing->number, error) &&
           args_int(args, "draws", 0, DECK_MOST_CARDS, &timing->number, error) &&
           args_int(args, "extra", 0, DECK_MOST_CARDS, &timing->extra, error);
}

static void warn(const struct deck_request *request)
{
    struct problems problems = {0};
    deck_check_list(&request->saved, &problems);
    cli_warn(request->path, &problems);
    problems_free(&problems);
}

enum status deck_request_read(const struct args *args, struct deck_request *request)
{
    *request = (struct deck_request){.path = args_file(args)};
    enum status status = check_pairs(args);
    if (status != STATUS_DONE)
        return status;
    size_t index;
    struct document *document =
        request->path ? cli_open_section(args, request->path, KIND_DECK, &index) : NULL;
    if (request->path && !document)
        return STATUS_BAD_INPUT;
    struct section *draft =
        document ? section_draft(document->sections.items[index]) : section_new(KIND_DECK, NULL);
    document_release(document);

    struct error error;
    if (!read_deck(args, draft, &request->saved, &error) || !read_question(args, request, &error))
        status = cli_fail(error.line ? request->path : NULL, &error);
    else
        status = check_against_game(args, &request->saved.deck.setup);
    section_release(draft);
    if (status == STATUS_DONE)
        warn(request);
    return status;
}

void deck_request_free(struct deck_request *request)
{
    saved_deck_free(&request->saved);
}

enum status deck_fail_in(const char *path, const char *expression, const struct error *error)
{
    struct error placed = *error;
    deck_name_column(&placed);
    enum status status = cli_fail(path, &placed);
    if (!expression || !error->column)
        return status;
    int width = 0;
    const char *at = expression;
    for (int i = 1; i < error->column && *at; i++)
        width += text_codepoint_width(text_next(&at));
    struct strbuf visible = {0};
    text_add_visible(&visible, expression);
    fprintf(stderr, "  %s\n  %*s^\n", strbuf_text(&visible), width, "");
    strbuf_free(&visible);
    return status;
}

enum status deck_request_fail(const struct deck_request *request, const struct error *error)
{
    struct error placed = *error;
    struct deck_mistake mistake = {0};
    if (error->column)
        mistake = deck_find_mistake(&request->saved, &request->question);
    if (mistake.row)
        placed.line = mistake.row->line;
    return deck_fail_in(placed.line ? request->path : NULL, mistake.text, &placed);
}
