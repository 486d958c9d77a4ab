#include "core/base/text.h"
#include "ui/panes/loot/pity_state.h"
#include "ui/widgets/prompt.h"

const struct row *pity_at(const struct pity_state *state, size_t index)
{
    return pane_section(state->pane)->rows.items[state->rows.items[index]];
}

const struct row *pity_chosen(struct pity_state *state)
{
    const struct section *table = pane_section(state->pane);
    unsigned revision = pane_revision(state->pane, KIND_TABLE);
    if (!state->listed || revision != state->revision) {
        state->rows.count = 0;
        for (size_t i = 0; table && i < table->rows.count; i++)
            if (row_is(table->rows.items[i], PITY_KEY))
                ARRAY_PUSH(state->rows, i);
        state->revision = revision;
        state->listed = true;
    }
    if (!state->rows.count)
        return NULL;
    state->chosen = MIN(state->chosen, state->rows.count - 1);
    return pity_at(state, state->chosen);
}

static const struct row *need_pity(struct pity_state *state)
{
    const struct row *row = pity_chosen(state);
    if (!row)
        pane_refuse(state->pane, "This table has no pity: a adds one");
    return row;
}

/* The workspace may be reloaded while a prompt is open. */
static bool still_there(struct pity_state *state, struct error *error)
{
    return pity_chosen(state) || FAIL(error, "the pity is no longer there");
}

static const struct setting *field_at_cursor(const struct pity_state *state)
{
    return &pity_fields[MIN(state->grid.row, PITY_FIELDS - 1)];
}

/* Consumes the row. */
static struct section *draft_with(struct pity_state *state, struct row *row)
{
    struct section *draft = section_draft(pane_section(state->pane));
    section_replace(draft, state->rows.items[state->chosen], row);
    return draft;
}

static bool set_field(void *context, const char *text, struct error *error)
{
    struct pity_state *state = context;
    const struct setting *field = field_at_cursor(state);
    struct row *row =
        still_there(state, error) ? pity_row_set(pity_chosen(state), field, text, error) : NULL;
    if (!row)
        return false;
    pane_edit(state->pane, draft_with(state, row), "set %s of %s", field->key,
              pity_chosen(state)->value);
    return true;
}

static void nudge(struct pity_state *state, int direction)
{
    const struct row *old = need_pity(state);
    const struct setting *field = field_at_cursor(state);
    struct error error;
    if (!old)
        return;
    struct row *row = pity_row_nudge(old, field, direction, &error);
    if (row)
        pane_nudge(state->pane, draft_with(state, row), "set %s of %s", field->key, old->value);
    else
        pane_say(state->pane, SEVERITY_WARNING, "%s", error.message);
}

static void raise_field(void *state)
{
    nudge(state, 1);
}

static void lower_field(void *state)
{
    nudge(state, -1);
}

static void edit(void *context)
{
    struct pity_state *state = context;
    const struct row *row = need_pity(state);
    const struct setting *field = field_at_cursor(state);
    if (row && field->type == SETTING_SWITCH)
        nudge(state, text_equal(pity_field_text(row, field), "yes") ? -1 : 1);
    else if (row)
        prompt_open(state->pane->dialogs,
                    &(struct prompt_spec){.label = field->label,
                                          .text = pity_field_text(row, field),
                                          .hint = field->help,
                                          .accept = set_field},
                    state);
}

static bool name_is_free(const struct pity_state *state, const char *name, const struct row *own,
                         struct error *error)
{
    if (!*name)
        return FAIL(error, "a pity needs a name");
    for (size_t i = 0; i < state->rows.count; i++)
        if (pity_at(state, i) != own && text_same_name(pity_at(state, i)->value, name))
            return FAIL(error, "there is a pity named \"%s\" already", name);
    return true;
}

/* A new pity starts as a copy of the chosen one, to try a change beside it. */
static bool add_named(void *context, const char *name, struct error *error)
{
    struct pity_state *state = context;
    const struct row *model = pity_chosen(state);
    if (!pane_section(state->pane))
        return FAIL(error, "the table is no longer there");
    if (!name_is_free(state, name, NULL, error))
        return false;
    struct section *draft = section_draft(pane_section(state->pane));
    section_append(
        draft, model ? row_with_value(row_detached(row_retain(model)), name)
                     : row_with(row_with(row_new(PITY_KEY, name), "rate", "1.0%"), "hard", "100"));
    state->chosen = state->rows.count;
    state->grid.row = 0;
    pane_edit(state->pane, draft, "add the pity %s", name);
    return true;
}

static void add(void *context)
{
    struct pity_state *state = context;
    const char *hint =
        pity_chosen(state) ? "it starts as a copy of this one" : "such as Character banner";
    prompt_open(
        state->pane->dialogs,
        &(struct prompt_spec){.label = "Name of the pity", .hint = hint, .accept = add_named},
        state);
}

static bool set_name(void *context, const char *name, struct error *error)
{
    struct pity_state *state = context;
    if (!still_there(state, error) || !name_is_free(state, name, pity_chosen(state), error))
        return false;
    struct row *row = row_with_value(row_retain(pity_chosen(state)), name);
    pane_edit(state->pane, draft_with(state, row), "rename a pity to %s", name);
    return true;
}

static void rename_pity(void *context)
{
    struct pity_state *state = context;
    const struct row *row = need_pity(state);
    if (row)
        prompt_open(state->pane->dialogs,
                    &(struct prompt_spec){
                        .label = "Name of the pity", .text = row->value, .accept = set_name},
                    state);
}

static void delete_pity(void *context)
{
    struct pity_state *state = context;
    const struct row *row = need_pity(state);
    if (!row)
        return;
    char *name = xstrdup(row->value);
    struct section *draft = section_draft(pane_section(state->pane));
    section_remove(draft, state->rows.items[state->chosen]);
    pane_edit(state->pane, draft, "delete the pity %s", name);
    pane_say(state->pane, SEVERITY_NOTE, "Deleted the pity %s; u brings it back", name);
    free(name);
}

static void switch_chart(void *context)
{
    struct pity_state *state = context;
    state->cumulative = !state->cumulative;
}

const struct action pity_actions[] = {
    {"raise-setting", {'+', '='}, "nudge", "raise the setting by its last digit", raise_field},
    {"lower-setting", {'-'}, "nudge", "lower the setting by its last digit", lower_field},
    {"edit-setting", {K_ENTER}, "edit", "type the setting, or switch it", edit},
    {"add-pity", {'a'}, "add", "add a pity; Left and Right go between them", add},
    {"delete-pity", {'d', K_DELETE}, "delete", "delete this pity", delete_pity},
    {"rename-pity", {'r'}, "rename", "rename this pity", rename_pity},
    {"pity-chart", {'C'}, "chart", "chart the chance on each pull, or by each pull", switch_chart},
    {0},
};
