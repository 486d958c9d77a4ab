#include "core/base/text.h"
#include "core/loot/rows/rows.h"
#include "src/loot.h"

const struct setting loot_flags[] = {
    {.key = "weights", .argument = "[NAME=]N,...", .help = "a table typed here, in place of FILE"},
    {.key = "stage", .argument = "N", .help = "the stage (default: the lowest that any row names)"},
    {.key = "rolls", .argument = "N|A-B", .help = "roll each of the table's pools this often"},
    {.key = "mode",
     .argument = "weighted|unique|chance",
     .help = "put each of the table's pools in this mode"},
    {.key = "luck", .argument = "N", .help = "the player's luck"},
    {.key = "level",
     .argument = "NAME=N",
     .help = "set a level, such as looting=3; may be repeated"},
    {.key = "assume", .argument = "SWITCH|all", .help = "turn a switch on; may be repeated"},
    {.key = "deny", .argument = "SWITCH", .help = "turn a switch off; may be repeated"},
    {.key = "where",
     .argument = "COLUMN=VALUE",
     .help = "keep only such rows (also !=); may be repeated"},
    {0},
};

static struct document *typed_table(const char *weights)
{
    struct section *section = section_new(KIND_TABLE, "Weights");
    char *copy = xstrdup(weights), *rest = copy;
    for (int number = 1; rest; number++) {
        char *part = strsep(&rest, ","), *equals = strrchr(part, '=');
        if (equals)
            *equals = '\0';
        char *name = equals ? text_tidy(text_trim(part)) : xformat("%d", number);
        const char *weight = text_trim(equals ? equals + 1 : part);
        section_append(section, row_with(row_new("item", name), "weight", weight));
        free(name);
    }
    free(copy);
    struct document *document = document_new();
    document_append(document, section);
    return document;
}

static void override_pools(struct loot_input *input, const char *mode, const char *rolls)
{
    struct document *draft = document_draft(input->document);
    struct section *section = document_edit(draft, input->index);
    bool pooled = false;
    for (size_t i = 0; i < section->rows.count; i++) {
        if (!pooled && loot_row_is_entry(section->rows.items[i]))
            section_insert(section, i, row_new("pool", "weighted"));
        if (!row_is(section->rows.items[i], "pool"))
            continue;
        struct row *pool = row_retain(section->rows.items[i]);
        pool = mode ? row_with_value(pool, mode) : pool;
        section_replace(section, i, rolls ? row_with(pool, "rolls", rolls) : pool);
        pooled = true;
    }
    document_release(input->document);
    input->document = draft;
}

/* These are checked here so that a mistake is blamed on the flag, and not on a line of the file. */
static bool check_overrides(const char *mode, const char *rolls, struct error *error)
{
    int choice;
    struct range range;
    if (mode && !parse_choice(mode, loot_mode_names, LOOT_MODES, &choice, error))
        return FAIL_WITHIN(error, 0, "--mode");
    if (rolls && !strchr(rolls, '(') &&
        !parse_range(rolls, (struct range){0, LOOT_MOST_ROLLS}, &range, error))
        return FAIL_WITHIN(error, 0, "--rolls");
    return true;
}

static void read_context(const struct args *args, struct loot_context *context)
{
    replace_string(&context->luck, args_value(args, "luck"));
    args_values(args, "level", &context->levels);
    args_values(args, "assume", &context->assumed);
    args_values(args, "deny", &context->denied);
    args_values(args, "where", &context->where);
}

static bool lock_rows(struct loot_input *input, const char *name, struct error *error)
{
    struct document *draft = document_draft(input->document);
    bool found = false;
    for (size_t index = 0; index < draft->sections.count; index++) {
        if (!section_is(draft->sections.items[index], KIND_TABLE))
            continue;
        struct section *section = document_edit(draft, index);
        for (size_t i = 0; i < section->rows.count; i++) {
            const struct row *row = section->rows.items[i];
            if (loot_row_is_candidate(row) && text_same_name(row->value, name)) {
                section_replace(section, i, row_with(row_retain(row), "locked", ""));
                found = true;
            }
        }
    }
    document_release(input->document);
    input->document = draft;
    return found || FAIL(error, "--lock: no row is named \"%s\"", name);
}

static enum status check_source(const struct args *args)
{
    static const char *const for_files[] = {"name", "encoding", "columns", "label"};
    if (!args_has(args, "weights"))
        return args_file(args) ? STATUS_DONE : cli_usage(args, "give a FILE or --weights");
    if (args_file(args))
        return cli_usage(args, "give a FILE or --weights, not both");
    for (size_t i = 0; i < COUNT_OF(for_files); i++)
        if (args_has(args, for_files[i]))
            return cli_usage(args, "--%s needs a FILE", for_files[i]);
    return STATUS_DONE;
}

enum status loot_input_open(const struct args *args, struct loot_input *input)
{
    const char *mode = args_value(args, "mode"), *rolls = args_value(args, "rolls");
    struct error error;
    *input = (struct loot_input){.path = args_file(args), .stage = -1};
    enum status status = check_source(args);
    if (status != STATUS_DONE)
        return status;
    if (!check_overrides(mode, rolls, &error) ||
        !args_integer(args, "stage", 0, LOOT_LAST_STAGE, &input->stage, &error))
        return cli_fail(NULL, &error);

    input->document = input->path ? cli_open_section(args, input->path, KIND_TABLE, &input->index)
                                  : typed_table(args_value(args, "weights"));
    if (!input->document)
        return STATUS_BAD_INPUT;
    if (mode || rolls)
        override_pools(input, mode, rolls);
    ARRAY_EACH (flag, args->flags)
        if (text_equal(flag->name, "lock") && !lock_rows(input, flag->value, &error))
            return cli_fail(input->path, &error);
    read_context(args, &input->context);
    input->model = loot_read(input->document, input->index, &input->context, &error);
    if (!input->model)
        return cli_fail(input->path, &error);
    if (input->stage < 0)
        input->stage = input->model->named_stages.first;
    return STATUS_DONE;
}

void loot_input_free(struct loot_input *input)
{
    loot_model_free(input->model);
    loot_context_free(&input->context);
    document_release(input->document);
}
