#include "core/loot/rows/settings.h"

#include "core/base/text.h"
#include "core/loot/rows/check.h"
#include "core/loot/rows/pity_rows.h"
#include "core/loot/rows/read.h"
#include "core/loot/rows/rows.h"

#define HAND_READ .repeats = true, .by_hand = true

const struct setting table_settings[] = {
    {.key = "item", .help = "something that can drop", HAND_READ},
    {.key = "open", .help = "another table to open", HAND_READ},
    {.key = "nothing", .help = "a roll that drops nothing", HAND_READ},
    {.key = "group",
     .help = "alternatives, a sequence or all of the deeper rows below it",
     HAND_READ},
    {.key = "pool", .help = "starts a weighted, unique or chance pool", HAND_READ},
    {.key = "then", .help = "a count step that every stack takes", HAND_READ},
    {.key = "luck", .help = "the player's luck"},
    {.key = "level", .help = "the player's level in something, such as looting", HAND_READ},
    {.key = "switch", .help = "something that is so, or is not", HAND_READ},
    {.key = PITY_KEY, .help = "a saved pity", HAND_READ},
    {.key = HEADINGS_KEY, .help = "the headings of the sheet that it came from", HAND_READ},
    {.key = TYPES_KEY, .help = "that sheet's line of types", HAND_READ},
    {0},
};

static bool set_weights(struct section *draft, const char *text, struct error *error)
{
    (void)error;
    section_set(draft, NAME_KEY, "Weights");

    char *copy = xstrdup(text), *rest = copy;
    for (int number = 1; rest; number++) {
        char *part = strsep(&rest, ","), *equals = strrchr(part, '=');
        if (equals)
            *equals = '\0';
        char *name = equals ? text_tidy(text_trim(part)) : xformat("%d", number);
        const char *weight = text_trim(equals ? equals + 1 : part);
        section_append(draft, row_with(row_new("item", name), "weight", weight));
        free(name);
    }
    free(copy);
    return true;
}

/* Sets a field of every pool, or with no field its mode. */
static void set_on_pools(struct section *draft, const char *field, const char *text)
{
    bool pooled = false;
    for (size_t i = 0; i < draft->rows.count; i++) {
        if (!pooled && loot_row_is_entry(draft->rows.items[i]))
            section_insert(draft, i, row_new("pool", "weighted"));
        if (!row_is(draft->rows.items[i], "pool"))
            continue;

        struct row *pool = row_retain(draft->rows.items[i]);
        section_replace(draft, i, field ? row_with(pool, field, text) : row_with_value(pool, text));
        pooled = true;
    }
}

static bool set_rolls(struct section *draft, const char *text, struct error *error)
{
    (void)error;
    set_on_pools(draft, "rolls", text);
    return true;
}

static bool set_mode(struct section *draft, const char *text, struct error *error)
{
    (void)error;
    set_on_pools(draft, NULL, text);
    return true;
}

/* A formula is left to the reader. */
static bool check_rolls(const char *text, struct error *error)
{
    struct range range;
    return strchr(text, '(') ||
           parse_range(text, (struct range){0, LOOT_MOST_ROLLS}, &range, error);
}

const struct setting table_flags[] = {
    {.key = "weights",
     .help = "a table typed here, in place of FILE",
     .argument = "[NAME=]N,...",
     .excludes = "FILE name encoding columns label",
     .set = set_weights},
    {.key = "rolls",
     .help = "roll each of the table's pools this often",
     .argument = "N|A-B",
     .check = check_rolls,
     .set = set_rolls},
    {.key = "mode",
     .help = "put each of the table's pools in this mode",
     CHOICE(loot_mode_names),
     .set = set_mode},
    {0},
};

const struct setting loot_player_settings[] = {
    {.key = "luck", .help = "the player's luck", .argument = "N", .type = SETTING_REAL},
    {.key = "level",
     .help = "set a level, such as looting=3",
     .argument = "NAME=N",
     .repeats = true},
    {.key = "assume", .help = "turn a switch on", .argument = "SWITCH|all", .repeats = true},
    {.key = "deny", .help = "turn a switch off", .argument = "SWITCH", .repeats = true},
    {.key = "where",
     .help = "keep only such rows (also !=)",
     .argument = "COLUMN=VALUE",
     .repeats = true},
    {.key = "within",
     .help = "the table that opens this one, whose settings hold",
     .flag = NO_FLAG},
    {0},
};

const struct setting loot_context_settings[] = {
    {.key = "stage",
     .help = "the stage (default: the lowest that any row names)",
     INTEGER(0, LOOT_LAST_STAGE)},
    {.include = loot_player_settings},
    {0},
};

static void read_context(const struct inquiry *inquiry, struct loot_context *context)
{
    const char *within = value_text(inquiry->values, "within");
    context->outer = within ? document_section(inquiry->document, KIND_TABLE, within) : NULL;
    replace_string(&context->luck, value_text(inquiry->values, "luck"));
    value_list(inquiry->values, "level", &context->levels);
    value_list(inquiry->values, "assume", &context->assumed);
    value_list(inquiry->values, "deny", &context->denied);
    value_list(inquiry->values, "where", &context->where);
}

struct loot_model *loot_read_inquiry(const struct inquiry *inquiry, int64_t *stage,
                                     struct error *error)
{
    struct loot_context context = {0};
    struct problems mistakes = {0};
    read_context(inquiry, &context);
    struct loot_model *model =
        inquiry->effort.form == FORM_SCREEN
            ? loot_read_leniently(inquiry->document, inquiry->index, &context, &mistakes)
            : loot_read(inquiry->document, inquiry->index, &context, error);
    problems_free(&mistakes);
    loot_context_free(&context);
    if (!model)
        return NULL;

    if (inquiry->effort.warnings)
        loot_check_model(model, inquiry->document, inquiry->effort.warnings);
    if (stage && value_typed(inquiry->values, "stage"))
        *stage = value_integer(inquiry->values, "stage");
    else if (stage)
        *stage = model->named_stages.first;
    return model;
}
