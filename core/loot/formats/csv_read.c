#include <math.h>
#include <strings.h>

#include "core/base/name_index.h"
#include "core/base/text.h"
#include "core/loot/formats/csv_cells.h"
#include "core/loot/formats/formats.h"
#include "core/loot/formats/tables.h"
#include "core/loot/rows/rows.h"

struct reader {
    const struct source *source;
    struct document *draft;
    struct problems *problems;
    struct sheet sheet;
    struct layout layout;
    struct cell_reader cells;
    struct strings field_names; /* for each column; "" if its role takes its cells */
    struct row *headings, *types;
    struct name_index tables; /* to their places in the draft */
    struct strings table_keys;
    struct section *table; /* of the row before */
    mpq_t total;
    bool weight_styles[2]; /* whether a plain weight was seen, and a percentage */
    bool over_one;         /* some weight is */
    struct strbuf weight, stages, quantity;
    ARRAY(struct field) fields;
};

static enum likeness recognise(const struct source *source)
{
    if (source->json)
        return LIKENESS_NONE;
    if (source->options->columns || source->options->label)
        return LIKENESS_LIKELY;
    struct sheet sheet;
    struct layout layout;
    sheet_peek(source->text, &sheet);
    size_t wide = 0;
    ARRAY_EACH (row, sheet.rows)
        wide += row->width > 1;
    enum likeness likeness = 3 * wide > 2 * sheet.rows.count ? LIKENESS_POSSIBLE : LIKENESS_NONE;
    if (layout_find(&sheet, source->options, &layout, NULL)) {
        /* "name,weight" may as well be a population of Pokémon. */
        const char *item = layout_heading(&sheet, &layout, layout.columns[ROLE_ITEM]);
        bool vague = layout.width == 2 && (!*item || sheet_same_heading(item, "name") ||
                                           sheet_same_heading(item, "名前"));
        likeness = vague ? LIKENESS_POSSIBLE : LIKENESS_LIKELY;
    }
    sheet_free(&sheet);
    return likeness;
}

static const char *heading_of(const struct reader *reader, int column)
{
    return layout_heading(&reader->sheet, &reader->layout, column);
}

/* Under --label, the column of items is kept as one of the user's own. */
static enum role stored_role(const struct reader *reader, int column)
{
    enum role role = layout_role(&reader->layout, column);
    return role == ROLE_ITEM && reader->layout.label >= 0 && reader->layout.label != column
               ? ROLE_NONE
               : role;
}

static char *field_name(const struct reader *reader, int column)
{
    const char *heading = heading_of(reader, column);
    if (stored_role(reader, column) != ROLE_NONE)
        return xstrdup("");
    if (text_starts_with(heading, FIELD_PREFIX) && heading[strlen(FIELD_PREFIX)])
        return xstrdup(heading + strlen(FIELD_PREFIX));
    bool unique = *heading;
    for (int other = 0; unique && other < column; other++)
        unique = strcasecmp(heading, heading_of(reader, other)) != 0;
    heading += text_starts_with(heading, OWN_PREFIX) ? strlen(OWN_PREFIX) : 0;
    return unique ? loot_column_field(heading)
                  : xformat("%s %d", *heading ? heading : "column", column + 1);
}

static bool is_row_field(const struct reader *reader, int column)
{
    return text_starts_with(heading_of(reader, column), FIELD_PREFIX);
}

/* A heading is remembered only if it would be understood again without any flag. */
static struct field remembered_heading(const struct reader *reader, int column)
{
    enum role role = stored_role(reader, column);
    const char *heading = heading_of(reader, column), *field = reader->field_names.items[column];
    int rank;
    if (role == ROLE_NONE)
        return (struct field){"column",
                              is_row_field(reader, column) ? NULL : loot_field_column(field)};
    bool understood =
        heading_role(heading, &rank) == role && !(role == ROLE_WEIGHT && reader->cells.in_percent);
    return (struct field){role_names[role], understood ? heading : role_heading(role)};
}

static struct row *row_of_fields(struct reader *reader, const char *key, const char *value,
                                 int line)
{
    struct row_parts parts = {key, value, reader->fields.items, reader->fields.count, .line = line};
    reader->fields.count = 0;
    return row_from(&parts);
}

static void read_header(struct reader *reader)
{
    const struct layout *layout = &reader->layout;
    for (int column = 0; column < layout->width; column++) {
        char *name = field_name(reader, column);
        ARRAY_PUSH(reader->field_names, name);
    }
    if (layout->header < 0) {
        problems_add(reader->problems, SEVERITY_NOTE, 0,
                     "there is no header: column %d is read as the item, and %d as its weight",
                     layout->columns[ROLE_ITEM] + 1, layout->columns[ROLE_WEIGHT] + 1);
        return;
    }
    for (int column = 0; column < layout->width; column++)
        ARRAY_PUSH(reader->fields, remembered_heading(reader, column));
    reader->headings = row_of_fields(reader, HEADINGS_KEY, reader->source->name, 0);
    if (layout->types < 0)
        return;
    for (int column = 0; column < layout->width; column++) {
        struct field type = remembered_heading(reader, column);
        type.value = type.value ? sheet_cell(&reader->sheet, (size_t)layout->types, column) : NULL;
        ARRAY_PUSH(reader->fields, type);
    }
    reader->types = row_of_fields(reader, TYPES_KEY, reader->source->name, 0);
}

/* An empty cell continues the table above, as merged cells do. Letter case tells tables apart only
 * in a sheet that says what each row is. */
static void enter_table(struct reader *reader, const char *name, int line)
{
    if (reader->table && (!*name || text_equal(name, section_name(reader->table))))
        return;
    name = *name ? name : reader->source->name;
    size_t count = reader->draft->sections.count;
    char *key = reader->layout.columns[ROLE_KIND] < 0 ? text_fold(name) : xstrdup(name);
    size_t index = (size_t)name_index_add(&reader->tables, key, (int)count);
    if (index < count) {
        free(key);
    } else {
        ARRAY_PUSH(reader->table_keys, key);
        struct section *table = section_new(KIND_TABLE, name);
        table->line = line;
        if (reader->headings)
            section_append(table, row_retain(reader->headings));
        if (reader->types)
            section_append(table, row_retain(reader->types));
        document_append(reader->draft, table);
    }
    reader->table = reader->draft->sections.items[index];
}

static bool is_sum(const struct reader *reader, size_t row)
{
    const char *name = cell_of(&reader->cells, row, ROLE_ITEM);
    if (row + 1 < reader->sheet.rows.count || row == reader->layout.first_row)
        return false;
    if (!*name)
        return mpq_equal(reader->total, reader->cells.value) ||
               item_names_a_sum(sheet_cell(&reader->sheet, row, 0));
    return item_names_a_sum(name);
}

/* A lone cell of text: a comment, or a note that stands apart under the table. */
static bool is_remark(const struct reader *reader, size_t row)
{
    const struct sheet_row *rows = reader->sheet.rows.items;
    const char *first = sheet_cell(&reader->sheet, row, 0);
    if (rows[row].width > 1 || reader->layout.width == 1)
        return false;
    if (*first == '#' || text_starts_with(first, "//"))
        return true;
    size_t last = row, start = row;
    while (last + 1 < reader->sheet.rows.count && rows[last + 1].width == 1 && last < row + 20)
        last++;
    while (start > 0 && rows[start - 1].width == 1 && start + 20 > row)
        start--;
    return last + 1 == reader->sheet.rows.count && start > reader->layout.first_row &&
           rows[start].line > rows[start - 1].line + 1;
}

static bool repeats_header(const struct reader *reader, size_t row)
{
    for (int column = 0; column < reader->layout.width; column++)
        if (!text_equal(sheet_cell(&reader->sheet, row, column), heading_of(reader, column)))
            return false;
    return true;
}

static void add_field(struct reader *reader, const char *name, const char *value)
{
    if (*name && *value)
        ARRAY_PUSH(reader->fields, (struct field){name, value});
}

static void add_entry(struct reader *reader, size_t row, const char *key, const char *name)
{
    int line = reader->sheet.rows.items[row].line;
    add_field(reader, "weight", strbuf_text(&reader->weight));
    add_field(reader, "stages", strbuf_text(&reader->stages));
    add_field(reader, "quantity", strbuf_text(&reader->quantity));
    for (int column = 0; column < (int)reader->sheet.rows.items[row].width; column++) {
        const char *cell = sheet_cell(&reader->sheet, row, column);
        add_field(reader, reader->field_names.items[column], cell);
        if (is_row_field(reader, column) && text_equal(cell, "yes"))
            ARRAY_LAST(reader->fields).value = "";
    }
    enter_table(reader, cell_of(&reader->cells, row, ROLE_TABLE), line);
    if (text_equal(key, "name"))
        reader->fields.count = 0;
    else
        section_append(reader->table, row_of_fields(reader, key, name, line));
}

static bool read_weight(struct reader *reader, size_t row, bool needed, struct error *error)
{
    strbuf_truncate(&reader->weight, 0);
    if (reader->layout.columns[ROLE_WEIGHT] < 0 ||
        (!needed && !*cell_of(&reader->cells, row, ROLE_WEIGHT)))
        return true;
    if (!cell_weight(&reader->cells, row, &reader->weight, error))
        return false;
    reader->weight_styles[text_ends_with(reader->weight.data, "%")] = true;
    return true;
}

static bool read_row(struct reader *reader, size_t row, struct error *error)
{
    const struct sheet *sheet = &reader->sheet;
    const struct layout *layout = &reader->layout;
    const char *kind = cell_of(&reader->cells, row, ROLE_KIND), *key = "item";
    const char *name = sheet_cell(sheet, row, layout->label);
    int line = sheet->rows.items[row].line;
    name = *name ? name : cell_of(&reader->cells, row, ROLE_ITEM);
    if (*kind && !table_key_parse(kind, &key, error))
        return FAIL_WITHIN(error, line, "the kind of row");
    if (sheet->separator == ',' && layout->header >= 0 &&
        sheet->rows.items[row].width > sheet->rows.items[layout->header].width)
        return FAIL_AT(error, line,
                       "there are more cells than headings: put quotes around a cell that has a "
                       "comma, or give the column a heading");
    strbuf_truncate(&reader->stages, 0);
    strbuf_truncate(&reader->quantity, 0);
    bool weighed = read_weight(reader, row, !*kind, error);
    if (!*kind && is_sum(reader, row)) {
        problems_add(reader->problems, SEVERITY_NOTE, line,
                     "left out, as the sum of the rows above");
        return true;
    }
    if (!weighed)
        return false;
    if (!*kind && !*name)
        return FAIL_AT(error, line, "the item has no name");
    if (!cell_stages(&reader->cells, row, &reader->stages, error) ||
        !cell_quantity(&reader->cells, row, &reader->quantity, error))
        return false;
    reader->over_one |= mpq_cmp_ui(reader->cells.value, 1, 1) > 0;
    /* Fractions of many denominators would make this sum slow, and nobody totals those. */
    if (mpz_size(mpq_denref(reader->total)) <= 2)
        mpq_add(reader->total, reader->total, reader->cells.value);
    add_entry(reader, row, key, name);
    return true;
}

/* With no column that says what each row is, an item named like another table opens that table. */
static void link_tables(struct reader *reader)
{
    bool noted = false;
    struct name_index names = {0};
    for (size_t i = 0; i < reader->draft->sections.count; i++)
        name_index_add(&names, section_name(reader->draft->sections.items[i]), (int)i);
    ARRAY_EACH (table, reader->draft->sections) {
        ARRAY_EACH (row, (*table)->rows) {
            int opened = row_is(*row, "item") ? name_index_get(&names, (*row)->value) : -1;
            if (opened < 0 || reader->draft->sections.items[opened] == *table)
                continue;
            *row = row_with_key(*row, "open");
            if (!noted)
                problems_add(reader->problems, SEVERITY_NOTE, (*row)->line,
                             "an item that is named like a table, as \"%s\" is, opens that table",
                             (*row)->value);
            noted = true;
        }
    }
    name_index_free(&names);
}

/* Chances of 1/10 and 1/500 that count as weights give 98% and 2%, which must not pass in silence.
 * Percentages are left to the check of each stage's total. */
static void warn_of_chances(const struct reader *reader)
{
    const char *heading = heading_of(reader, reader->layout.columns[ROLE_WEIGHT]);
    double total = mpq_get_d(reader->total);
    if (!reader->weight_styles[true] && !reader->over_one && heading_names_a_chance(heading) &&
        fabs(total - round(total)) > 1e-9)
        problems_add(
            reader->problems, SEVERITY_WARNING, 0,
            "the values of \"%s\" count as weights, and are scaled to total 100%%; if each "
            "row drops on its own, use chance mode (--mode chance, or p in the pane)",
            heading);
}

static bool read_rows(struct reader *reader, struct error *error)
{
    const struct sheet *sheet = &reader->sheet;
    int remarks = 0, first_remark = 0;
    read_header(reader);
    for (size_t row = reader->layout.first_row; row < sheet->rows.count; row++) {
        if (is_remark(reader, row))
            first_remark = remarks++ ? first_remark : sheet->rows.items[row].line;
        else if (!repeats_header(reader, row) && !read_row(reader, row, error))
            return false;
    }
    if (remarks)
        problems_add(reader->problems, SEVERITY_NOTE, first_remark,
                     plural("left out %d remark, starting here",
                            "left out %d remarks, starting here", remarks),
                     remarks);
    enter_table(reader, "", 1);
    if (reader->layout.columns[ROLE_KIND] >= 0)
        return true;
    link_tables(reader);
    warn_of_chances(reader);
    if (reader->weight_styles[false] && reader->weight_styles[true])
        problems_add(reader->problems, SEVERITY_WARNING, 0,
                     "only some weights have a %% sign: 5%% counts as 0.05, and 5 as 5");
    return true;
}

static bool read_csv(const struct source *source, struct document *draft, struct problems *problems,
                     struct error *error)
{
    struct reader reader = {.source = source, .draft = draft, .problems = problems};
    bool ok = sheet_read(source->text, &reader.sheet, error) &&
              layout_find(&reader.sheet, source->options, &reader.layout, error);
    if (ok) {
        mpq_init(reader.total);
        cell_reader_init(&reader.cells, &reader.sheet, &reader.layout);
        ok = read_rows(&reader, error);
        cell_reader_clear(&reader.cells);
        mpq_clear(reader.total);
    }
    row_release(reader.headings);
    row_release(reader.types);
    strings_free(&reader.field_names);
    name_index_free(&reader.tables);
    strings_free(&reader.table_keys);
    strbuf_free(&reader.weight);
    strbuf_free(&reader.stages);
    strbuf_free(&reader.quantity);
    ARRAY_FREE(reader.fields);
    sheet_free(&reader.sheet);
    return ok;
}

const struct importer loot_csv_importer = {"loot spreadsheet", KIND_TABLE, recognise, read_csv};
