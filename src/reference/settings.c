/* docs/settings.md, from the tables of the models and their questions. */
#include "src/reference/reference.h"

static const char *const labels[] = {"Name", "Value", "Flag", "Meaning", NULL};

static bool is_a_flag(const struct setting *setting)
{
    bool found = false;
    for (const struct command *const *command = all_commands; *command; command++) {
        struct setting_list flags = {0};
        command_flags(*command, &flags);
        ARRAY_EACH (flag, flags)
            found |= *flag == setting;
        ARRAY_FREE(flags);
    }
    return found;
}

static void add_setting(struct table *table, const char *prefix, const struct setting *setting)
{
    struct strbuf value = {0}, flag = {0}, meaning = {0};
    if (is_a_flag(setting))
        strbuf_addf(&flag, "--%s", setting_flag(setting));
    if (setting->help)
        setting_describe(setting, &meaning);

    if (setting->set && setting->repeats) {
        /* The flag makes a whole row from its argument, which is not how the row is written. */
        strbuf_separate(&flag, " ");
        setting_describe_argument(setting, &flag);
    } else if (setting->type == SETTING_INTEGER) {
        count_format(setting->low, &value);
        strbuf_add(&value, " to ");
        count_format(setting->high, &value);
    } else if (setting->type != SETTING_TEXT || setting->argument || setting->choices) {
        setting_describe_argument(setting, &value);
    }

    table_add_textf(table, "%s%s", prefix, setting->key);
    struct strbuf *texts[] = {&value, &flag, &meaning};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        table_add_text(table, strbuf_text(texts[i]));
        strbuf_free(texts[i]);
    }
}

/* Adds the fields that are not yet `described`, and then a row that names the others. */
static void add_fields(struct table *table, const struct setting *fields,
                       struct setting_list *described)
{
    struct setting_list list = {0};
    struct strbuf others = {0};
    settings_list(fields, &list);
    ARRAY_EACH (field, list) {
        bool known = false;
        ARRAY_EACH (other, *described)
            known |= *other == *field;
        if (known) {
            strbuf_separate(&others, ", ");
            strbuf_addf(&others, "`%s`", (*field)->key);
        } else {
            add_setting(table, "| ", *field);
            ARRAY_PUSH(*described, *field);
        }
    }

    if (others.length) {
        table_add_text(table, "| ...");
        table_add_text(table, "");
        table_add_text(table, "");
        table_add_textf(table, "as above: %s", others.data);
    }
    strbuf_free(&others);
    ARRAY_FREE(list);
}

static void add_model(const struct model *model, struct strbuf *out)
{
    char *title = xformat("`[%s]`", model->kind);
    struct table *table = table_new(title, labels);
    struct setting_list rows = {0}, described = {0};
    settings_list(model->settings, &rows);
    ARRAY_EACH (row, rows) {
        /* One that is a field of another row is listed with that row. */
        if ((*row)->row)
            continue;
        add_setting(table, "", *row);
        add_fields(table, (*row)->fields, &described);
    }

    for (const struct question_type *const *type = model->questions; *type; type++) {
        table_add_text(table, REPORT_KEY);
        table_add_text(table, (*type)->key);
        table_add_text(table, "");
        table_add_text(table, (*type)->help);
        add_fields(table, (*type)->settings, &described);
    }

    markdown_add_table(out, table);
    ARRAY_FREE(rows);
    ARRAY_FREE(described);
    table_free(table);
    free(title);
}

void reference_settings(struct strbuf *out)
{
    strbuf_add(out, "<!-- Made from the tables of settings: build/write-reference settings -->\n"
                    "# Settings\n\n"
                    "The rows of each kind of section, each followed by its `| fields`. A `report` "
                    "row saves a question.\n");
    for (const struct model *const *model = all_models; *model; model++)
        add_model(*model, out);
}
