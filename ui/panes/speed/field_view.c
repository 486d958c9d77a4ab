/* The scenario's own species and base speeds, to read and edit. */
#include "core/base/parse.h"
#include "core/dex/species.h"
#include "core/speed/report/words.h"
#include "core/speed/rows/population_rows.h"
#include "ui/panes/speed/cursor.h"
#include "ui/widgets/grid.h"

enum { NAME, BASE, SHARE, PART, SCARF, SPREADS, COLUMNS };
enum { LONGEST_SHARE = 10 };

static const struct column columns[COLUMNS] = {
    [NAME] = {.title = "Species", .editable = true},
    [BASE] = {.title = "Base", .right = true, .editable = true},
    [SHARE] = {.title = "Share", .right = true, .editable = true},
    [PART] = {.title = "Of field", .right = true, .spare = 1},
    [SCARF] = {.title = "Scarf", .right = true, .editable = true},
    [SPREADS] = {.title = "Spreads", .editable = true, .spare = 2, .least = 10},
};

static const char *const fields[COLUMNS] = {
    [BASE] = "base", [SHARE] = "share", [SCARF] = "scarf", [SPREADS] = "spreads"};

static const char *hint(size_t column)
{
    const struct setting *field =
        settings_find(settings_find(speed_settings, "species")->fields, fields[column]);
    return field ? field->help : "a name in English or Japanese, or a base speed";
}

struct field_view {
    struct pane *pane;
    struct grid grid;
    ARRAY(size_t) rows; /* of the section */
};

static void *create(struct pane *pane)
{
    struct field_view *view = xcalloc(1, sizeof *view);
    view->pane = pane;
    view->grid.column = SHARE;
    return view;
}

static void destroy(void *state)
{
    struct field_view *view = state;
    ARRAY_FREE(view->rows);
    free(view);
}

static void update(void *state)
{
    struct field_view *view = state;
    const struct section *section = pane_section(view->pane);
    view->rows.count = 0;
    for (size_t i = 0; i < section->rows.count; i++)
        if (row_is(section->rows.items[i], "species") || row_is(section->rows.items[i], "base"))
            ARRAY_PUSH(view->rows, i);
    view->grid.row_count = view->rows.count;
    grid_move(&view->grid, MOTION_NONE);
}

static const struct row *row_at(const struct field_view *view, size_t line)
{
    return pane_section(view->pane)->rows.items[view->rows.items[line]];
}

static void fill_base(const struct row *row, struct cell_look *cell)
{
    const char *typed = row_is(row, "base") ? row->value : row_field(row, "base");
    const struct species *species = typed ? NULL : species_find(row->value);
    if (species)
        strbuf_addf(&cell->text, "%d", species->base_speed);
    else
        strbuf_add(&cell->text, typed ? typed : "unknown");
    cell->style = typed ? STYLE_PLAIN : species ? STYLE_DIM : STYLE_WARNING;
}

static void fill_part(const struct field_view *view, const struct row *row, struct cell_look *cell)
{
    const struct speed_answer *answer = speed_answer(view->pane->state);
    const char *typed = row_field(row, "share");
    double share = 1;
    if (answer && (!typed || parse_real(typed, &share, NULL)))
        speed_say_share(share / speed_population_weight(&answer->scenario.population), &cell->text);
    cell->style = STYLE_DIM;
}

/* An imported weight has a dozen digits; editing the cell shows them all. */
static void fill_share(const char *typed, struct cell_look *cell)
{
    double share;
    if (typed && strlen(typed) > LONGEST_SHARE && parse_real(typed, &share, NULL))
        strbuf_addf(&cell->text, "%.6g", share);
    else
        strbuf_add(&cell->text, typed ? typed : "1");
}

static void fill(void *context, size_t line, size_t column, struct cell_look *cell)
{
    const struct row *row = row_at(context, line);
    const char *typed = fields[column] ? row_field(row, fields[column]) : NULL;
    if (column == NAME)
        strbuf_addf(&cell->text, "%s%s", row_is(row, "base") ? "base " : "", row->value);
    else if (column == BASE)
        fill_base(row, cell);
    else if (column == PART)
        fill_part(context, row, cell);
    else if (column == SHARE)
        fill_share(typed, cell);
    else if (typed)
        strbuf_add(&cell->text, *typed ? typed : "100%");
}

static struct cells cells_of(struct field_view *view)
{
    return (struct cells){columns, COLUMNS, view->rows.count, fill, view};
}

static void draw_problem(const struct field_view *view, struct canvas *canvas)
{
    const struct speed_pane *speed = view->pane->state;
    const struct reply *reply = asking_reply(&speed->equilibrium);
    if (!reply || reply->document->sections.items[reply->index] != pane_section(view->pane))
        return;

    const struct problem *shown = reply->warnings.count ? reply->warnings.items : NULL;
    ARRAY_EACH (problem, reply->warnings)
        if (view->rows.count && problem->row == (int)view->rows.items[view->grid.row])
            shown = problem;
    if (!reply->report)
        canvas_footnote(canvas, STYLE_BAD, reply->error.message);
    else if (shown)
        canvas_footnote(canvas, STYLE_WARNING, shown->message);
}

static void draw(void *state, struct canvas canvas)
{
    struct field_view *view = state;
    const char *population = section_get(pane_section(view->pane), "population");
    if (population) {
        char *text = xformat(
            "The population is \"%s\" (s changes it), plus whatever is listed here.", population);
        canvas_paragraph(&canvas, STYLE_DIM, text);
        free(text);
    }
    draw_problem(view, &canvas);
    struct cells cells = cells_of(view);
    if (view->rows.count)
        grid_draw(&view->grid, canvas, &cells, view->pane->focused);
    else
        canvas_paragraph(&canvas, STYLE_DIM,
                         "Press a to add a species or a base speed, or i to import a usage file.");
}

/* So that the view beside this one shows what the row buys. */
static void lead_cursor(const struct field_view *view)
{
    if (view->rows.count)
        speed_cursor_go(view->pane->state, row_at(view, view->grid.row)->value);
}

static void move(void *state, enum motion motion)
{
    struct field_view *view = state;
    grid_move(&view->grid, motion);
    lead_cursor(view);
}

static void click(void *state, int x, int y)
{
    struct field_view *view = state;
    grid_click(&view->grid, x, y);
    lead_cursor(view);
}

static bool find(void *state, const char *text)
{
    struct field_view *view = state;
    struct cells cells = cells_of(view);
    bool found = grid_find(&view->grid, &cells, NAME, text);
    if (found)
        lead_cursor(view);
    return found;
}

/* The key of a row with this value: "base" or "species". NULL if it is neither. */
static const char *key_for(const char *text, struct error *error)
{
    double number;
    int base;
    if (parse_real(text, &number, NULL))
        return "base";
    return speed_species_base(text, &base, error) ? "species" : NULL;
}

static bool accept_cell(void *state, const char *text, struct error *error)
{
    struct field_view *view = state;
    if (!view->rows.count)
        return true;
    const struct row *old = row_at(view, view->grid.row);
    size_t column = view->grid.column;
    struct row *row;
    if (column == NAME || (column == BASE && row_is(old, "base"))) {
        const char *key = key_for(text, error);
        if (!key)
            return false;
        row = row_with(row_with_key(row_with_value(row_retain(old), text), key), "base", NULL);
    } else {
        row = row_with(row_retain(old), fields[column], *text ? text : NULL);
    }
    struct section *draft = section_draft(pane_section(view->pane));
    section_replace(draft, view->rows.items[view->grid.row], row);
    return speed_try_edit(view->pane->state, draft, "edit a species", error);
}

static void edit_cell(void *state);

static void edit_next_cell(void *state, int direction)
{
    struct field_view *view = state;
    struct cells cells = cells_of(view);
    if (grid_step(&view->grid, &cells, direction))
        edit_cell(view);
}

static void edit_cell(void *state)
{
    struct field_view *view = state;
    if (!view->rows.count)
        return;
    const struct row *row = row_at(view, view->grid.row);
    size_t column = view->grid.column;
    char *label = xformat("%s of %s", column == NAME ? "Name" : columns[column].title, row->value);
    prompt_open(
        view->pane->dialogs,
        &(struct prompt_spec){.label = label,
                              .text = column == NAME ? row->value : row_field(row, fields[column]),
                              .hint = hint(column),
                              .accept = accept_cell,
                              .step = edit_next_cell,
                              .complete = column == NAME ? speed_complete_species : NULL,
                              .keep_text = column == SPREADS},
        view);
    free(label);
}

static bool accept_new(void *state, const char *text, struct error *error)
{
    struct field_view *view = state;
    const char *key = key_for(text, error);
    if (!key)
        return false;
    /* Its neighbour's share is at least on the right scale. */
    bool any = view->rows.count;
    const char *share = any ? row_field(row_at(view, view->grid.row), "share") : NULL;
    struct section *draft = section_draft(pane_section(view->pane));
    section_insert(draft, any ? view->rows.items[view->grid.row] + 1 : draft->rows.count,
                   row_with(row_new(key, text), "share", share));
    if (!speed_try_edit(view->pane->state, draft, "add a species", error))
        return false;
    view->grid.row += any;
    view->grid.column = SHARE;
    return true;
}

static void edit_new_row(void *state, int direction)
{
    (void)direction;
    update(state);
    edit_cell(state);
}

static void add_row(void *state)
{
    struct field_view *view = state;
    prompt_open(view->pane->dialogs,
                &(struct prompt_spec){.label = "Species to add",
                                      .hint = hint(NAME),
                                      .accept = accept_new,
                                      .step = edit_new_row,
                                      .complete = speed_complete_species},
                view);
}

static void delete_row(void *state)
{
    struct field_view *view = state;
    if (!view->rows.count)
        return;
    struct section *draft = section_draft(pane_section(view->pane));
    const char *name = row_at(view, view->grid.row)->value;
    section_remove(draft, view->rows.items[view->grid.row]);
    pane_edit(view->pane, draft, "delete %s", name);
}

static const struct action actions[] = {
    {"edit-species", {K_ENTER}, "edit", "edit the cell under the cursor", edit_cell},
    {"add-species", {'a'}, "add", "add a species or a base speed", add_row},
    {"delete-species", {'d', K_DELETE}, "delete", "delete this species", delete_row},
    {0},
};

const struct view speed_field_view = {
    .name = "Field",
    .editor = true,
    .help = "the species on the field, with their shares, Choice Scarves and real spreads",
    .actions = actions,
    .create = create,
    .destroy = destroy,
    .update = update,
    .draw = draw,
    .move = move,
    .click = click,
    .find = find,
};
