#include "ui/app/sections.h"

#include "ui/app/app.h"
#include "ui/app/importing.h"
#include "ui/widgets/menu.h"
#include "ui/widgets/prompt.h"

static const char *noun_of(const struct pane *pane)
{
    return model_of(pane->type->kind)->noun;
}

/* The pane in focus; or NULL, after saying why it will not do. */
static struct pane *usable_pane(struct app *app, bool needs_section)
{
    struct pane *pane = app_pane(app);
    if (!pane->type->kind)
        pane_say(pane, SEVERITY_NOTE, "First go to the Loot, Deck or Speed pane");
    else if (needs_section && pane->section < 0)
        pane_say(pane, SEVERITY_NOTE, "There is no %s yet: N starts one", noun_of(pane));
    else
        return pane;
    return NULL;
}

/* `own` is the index of the section that may have the name already. */
static bool check_name(const struct pane *pane, const char *name, int own, struct error *error)
{
    int found = document_find(pane_document(pane), pane->type->kind, name);
    if (!*name)
        return FAIL(error, "type a name");
    return found < 0 || found == own ||
           FAIL(error, "there is a %s named \"%s\" already", noun_of(pane), name);
}

static void ask_name(struct pane *pane, const char *verb, const char *suggestion,
                     bool (*accept)(void *, const char *, struct error *))
{
    char *label = xformat("Name of the %s %s", verb, noun_of(pane));
    prompt_open(pane->dialogs,
                &(struct prompt_spec){.label = label, .text = suggestion, .accept = accept}, pane);
    free(label);
}

static void add_section(struct pane *pane, struct section *section)
{
    struct document *draft = document_draft(pane_document(pane));
    document_append(draft, section);
    pane_edit_document(pane, draft, "add %s", section_name(section));
    pane_show_section(pane, (int)pane_document(pane)->sections.count - 1);
    pane->view = 0;
}

static bool create_named(void *state, const char *name, struct error *error)
{
    struct pane *pane = state;
    if (!check_name(pane, name, -1, error))
        return false;
    struct section *section = section_new(pane->type->kind, name);
    if (pane->type->furnish)
        pane->type->furnish(section);
    add_section(pane, section);
    return true;
}

void sections_create(void *state)
{
    struct pane *pane = usable_pane(state, false);
    if (!pane)
        return;
    char *name = document_unused_name(pane_document(pane), pane->type->kind, "Untitled");
    ask_name(pane, "new", name, create_named);
    free(name);
}

static bool rename_to(void *state, const char *name, struct error *error)
{
    struct pane *pane = state;
    if (!check_name(pane, name, pane->section, error))
        return false;
    const char *old = section_name(pane_section(pane));
    struct document *draft = document_draft(pane_document(pane));
    section_set(document_edit(draft, (size_t)pane->section), "name", name);
    if (pane->type->renamed)
        pane->type->renamed(draft, old, name);
    pane_edit_document(pane, draft, "rename %s", old);
    return true;
}

void sections_rename(void *state)
{
    struct pane *pane = usable_pane(state, true);
    if (pane)
        ask_name(pane, "renamed", section_name(pane_section(pane)), rename_to);
}

static bool copy_as(void *state, const char *name, struct error *error)
{
    struct pane *pane = state;
    if (!check_name(pane, name, -1, error))
        return false;
    struct section *copy = section_new(pane->type->kind, name);
    ARRAY_EACH (row, pane_section(pane)->rows)
        if (!row_is(*row, "name"))
            section_append(copy, row_detached(row_retain(*row)));
    add_section(pane, copy);
    return true;
}

void sections_copy(void *state)
{
    struct pane *pane = usable_pane(state, true);
    if (!pane)
        return;
    char *name = document_unused_name(pane_document(pane), pane->type->kind,
                                      section_name(pane_section(pane)));
    ask_name(pane, "copied", name, copy_as);
    free(name);
}

void sections_remove(void *state)
{
    struct pane *pane = usable_pane(state, true);
    if (!pane)
        return;
    const char *name = section_name(pane_section(pane));
    pane_say(pane, SEVERITY_NOTE, "Deleted the %s \"%s\"; u brings it back", noun_of(pane), name);
    struct document *draft = document_draft(pane_document(pane));
    document_remove(draft, (size_t)pane->section);
    pane_edit_document(pane, draft, "delete %s", name);
}

/* What the menu offers after the sections themselves. The first two need none. */
static const struct {
    const char *label;
    void (*run)(void *state);
} chores[] = {
    {"+ New…", sections_create}, {"+ Import…", importing_ask},  {"· Rename…", sections_rename},
    {"· Copy…", sections_copy},  {"· Delete", sections_remove},
};

static void go_to(void *state, size_t entry)
{
    struct pane *pane = app_pane(state);
    const struct document *document = pane_document(pane);
    for (size_t i = 0; i < document->sections.count; i++) {
        if (section_is(document->sections.items[i], pane->type->kind) && entry-- == 0) {
            pane_show_section(pane, (int)i);
            return;
        }
    }
    chores[entry].run(state);
}

void sections_choose(void *state)
{
    struct pane *pane = usable_pane(state, false);
    if (!pane)
        return;
    char *title = xformat("Go to a %s", noun_of(pane));
    struct menu *menu = menu_open(pane->dialogs, title, go_to, state);
    size_t entries = 0;
    ARRAY_EACH (section, pane_document(pane)->sections) {
        if (*section == pane_section(pane))
            menu_select(menu, entries);
        if (section_is(*section, pane->type->kind))
            menu_add(menu, section_name(*section), NULL), entries++;
    }
    for (size_t i = 0; i < (entries ? COUNT_OF(chores) : 2); i++)
        menu_add(menu, chores[i].label, i < 2 ? NULL : section_name(pane_section(pane)));
    free(title);
}

const struct action empty_pane_actions[] = {
    {"create", {'a', K_ENTER}, "new", "start a new one", sections_create},
    {"import", {'i'}, "import", "import a file, or just paste its text", importing_ask},
    {"examples", {'e'}, "examples", "add the examples", importing_examples},
    {0},
};
