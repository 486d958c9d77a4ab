#include "src/help.h"

#include "core/base/text.h"
#include "src/cli.h"

enum { PAGE_WIDTH = 80, TERM_WIDTH = 26 };

static void add_entry(struct strbuf *out, const char *term, const char *meaning)
{
    struct strings lines = {0};
    text_wrap(meaning, PAGE_WIDTH - TERM_WIDTH, &lines);
    int used = text_width(term) + 2;
    strbuf_addf(out, "  %s", term);
    if (used + 2 > TERM_WIDTH) {
        strbuf_add_char(out, '\n');
        used = 0;
    }
    ARRAY_EACH (line, lines) {
        strbuf_addf(out, "%*s%s\n", TERM_WIDTH - used, "", *line);
        used = 0;
    }
    strings_free(&lines);
}

static void add_flags(const struct command *command, struct strbuf *out)
{
    strbuf_add(out, "\nFlags:\n");
    for (const struct flag *const *list = command->flags; *list; list++) {
        for (const struct flag *flag = *list; flag->name; flag++) {
            char *term = xformat("--%s%s%s", flag->name, flag->argument ? " " : "",
                                 flag->argument ? flag->argument : "");
            add_entry(out, term, flag->help);
            free(term);
        }
    }
    add_entry(out, "--help", "show this help");
}

static void add_commands(struct strbuf *out)
{
    strbuf_add(out, "\nCommands, each with a --help of its own:\n");
    for (const struct command *const *command = all_commands; *command; command++)
        if (*command != &panes_command)
            add_entry(out, (*command)->name, (*command)->summary);
}

enum status help_print(const struct command *command)
{
    struct strbuf out = {0};
    bool top = command == &panes_command;
    strbuf_addf(&out, "Usage: oddsmith %s%s%s%s[FLAG]...\n", command->name, top ? "" : " ",
                command->operands, command->operands[0] ? " " : "");
    strbuf_add(&out, top ? "       oddsmith COMMAND [ARGUMENT]...\n\n" : "\n");
    struct strings lines = {0};
    text_wrap(command->summary, PAGE_WIDTH, &lines);
    ARRAY_EACH (line, lines)
        strbuf_addf(&out, "%s\n", *line);
    strings_free(&lines);
    if (top)
        add_commands(&out);
    add_flags(command, &out);
    strbuf_add(&out, top ? "\nExamples:\n" : "\nExample:\n");
    for (const struct command *const *each = all_commands; *each; each++)
        if (top || *each == command)
            strbuf_addf(&out, "  oddsmith %s\n", (*each)->example);
    return cli_print(&out);
}
