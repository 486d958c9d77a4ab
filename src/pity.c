#include "core/loot/report/pity_report.h"
#include "core/loot/rows/pity_rows.h"
#include "src/cli.h"

static const struct setting flags[] = {
    {.key = "rate", .argument = "P", .help = "the chance of a hit before any pity, such as 0.6%"},
    {.key = "soft", .argument = "N", .help = "the first pull with a raised rate"},
    {.key = "step",
     .argument = "P",
     .help = "what is added to the rate on that pull, and on each after it"},
    {.key = "hard", .argument = "N", .help = "the pull that is certain to hit"},
    {.key = "featured", .argument = "P", .help = "the chance that a hit is the featured unit"},
    {.key = "guarantee",
     .type = SETTING_SWITCH,
     .help = "after a hit that is not the featured unit, the next one is"},
    {.key = "copies", .argument = "N", .help = "how many are wanted (default: 1)"},
    {.key = "from", .argument = "N", .help = "pulls already made since the last hit"},
    {.key = "lost",
     .type = SETTING_SWITCH,
     .help = "the last hit was not the featured unit, so the guarantee is in force"},
    {.key = "pulls", .argument = "N", .help = "also give the chance within this many pulls"},
    {.key = "by-pull", .type = SETTING_SWITCH, .help = "list the chance for every pull"},
    {.key = "cumulative",
     .type = SETTING_SWITCH,
     .help = "plot the chance of being done by each pull, not on it"},
    {.key = "name",
     .argument = "NAME",
     .help = "the saved pity to use (default: the first in FILE)"},
    {0},
};

/* Returns a reference, or NULL after printing why. */
static struct row *saved_pity(const struct args *args, const char *path)
{
    struct document *document = cli_open(args, path, KIND_TABLE);
    if (!document)
        return NULL;
    struct error error;
    const struct row *found = pity_row_find(document, args_value(args, "name"), &error);
    struct row *row = found ? row_retain(found) : NULL;
    if (!row)
        cli_fail(path, &error);
    document_release(document);
    return row;
}

static bool flags_are_values(const struct args *args, struct error *error)
{
    for (enum pity_field field = 0; field < PITY_FIELDS; field++) {
        const char *name = pity_field_names[field], *value = args_value(args, name);
        if (value && !pity_field_check(field, value, error))
            return FAIL_WITHIN(error, 0, "--%s", name);
    }
    return true;
}

static enum status answer(const struct args *args, const struct row *row)
{
    const char *path = args_file(args);
    struct error error;
    if (!path && !pity_row_is_complete(row, "--", &error))
        return cli_usage(args, "%s", error.message);
    if (!flags_are_values(args, &error))
        return cli_fail(NULL, &error);
    struct pity_report_options options = {args_has(args, "cumulative"), args_has(args, "by-pull")};
    struct report *report = pity_report(row, options, NULL, &error);
    return report ? cli_report(args, report) : cli_fail(path, &error);
}

static enum status run(const struct args *args)
{
    const char *path = args_file(args);
    if (!path && args_has(args, "name"))
        return cli_usage(args, "--name needs a FILE");
    struct row *row = path ? saved_pity(args, path) : row_new(PITY_KEY, "");
    if (!row)
        return STATUS_BAD_INPUT;
    for (enum pity_field field = 0; field < PITY_FIELDS; field++)
        if (args_has(args, pity_field_names[field]))
            row = row_with(row, pity_field_names[field], args_value(args, pity_field_names[field]));
    enum status status = answer(args, row);
    row_release(row);
    return status;
}

const struct command pity_command = {
    .name = "pity",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "How many pulls a drop with pity takes. Flags override a pity saved in FILE.",
    .example = "pity --rate 0.6% --soft 74 --step 6% --hard 90 --featured 50% --guarantee",
    .flags = (const struct setting[]){{.include = flags},
                                      {.include = encoding_flags},
                                      {.include = output_flags},
                                      {.include = plot_flags},
                                      {0}},
    .run = run,
};
