#include "core/loot/formats/csv_columns.h"

#include "core/base/text.h"

const char *const role_names[ROLES] = {"table",        "kind",        "item",   "weight",
                                       "start",        "end",         "stages", "quantity",
                                       "min quantity", "max quantity"};

/* For each role, the best heading first. Those of weights end with the words for chances. */
static const char *const *const HEADINGS[ROLES] = {
    [ROLE_TABLE] = (const char *const[]){"table", "table name", "loot table", "drop table",
                                         "table id", "テーブル", "テーブル名", NULL},
    [ROLE_KIND] = (const char *const[]){"row kind", NULL},
    [ROLE_ITEM] = (const char *const[]){"item", "item name", "アイテム", "アイテム名", "name",
                                        "名前", "名称", "drop", "loot", "reward", "items",
                                        "item id", "アイテムID", "id", NULL},
    [ROLE_WEIGHT] =
        (const char *const[]){
            "weight", "drop weight", "weights",     "重み",    "ウェイト",   "ratio",  "比率",
            "chance", "drop chance", "probability", "確率",    "drop rate",  "出現率", "ドロップ率",
            "rate",   "odds",        "prob",        "percent", "percentage", "%",      NULL},
    [ROLE_START] = (const char *const[]){"min stage", "start", "start stage", "first stage",
                                         "stage min", "from stage", "min floor", "start floor",
                                         "min level", "開始", "開始ステージ", "開始階", NULL},
    [ROLE_END] = (const char *const[]){"max stage", "end", "end stage", "last stage", "stage max",
                                       "to stage", "max floor", "end floor", "max level", "終了",
                                       "終了ステージ", "終了階", NULL},
    [ROLE_STAGES] = (const char *const[]){"stages", "stage", "floors", "ステージ", NULL},
    [ROLE_QUANTITY] =
        (const char *const[]){"quantity", "qty", "個数", "数量", "count", "amount", NULL},
    [ROLE_LEAST] = (const char *const[]){"min quantity", "quantity min", "min qty", "min count",
                                         "min amount", "最小個数", NULL},
    [ROLE_MOST] = (const char *const[]){"max quantity", "quantity max", "max qty", "max count",
                                        "max amount", "最大個数", NULL},
};

const char *role_heading(enum role role)
{
    return HEADINGS[role][0];
}

enum role heading_role(const char *heading, int *rank)
{
    for (enum role role = 0; role < ROLES; role++)
        for (*rank = 0; HEADINGS[role][*rank]; ++*rank)
            if (sheet_same_heading(heading, HEADINGS[role][*rank]))
                return role;
    return ROLE_NONE;
}

bool heading_names_a_chance(const char *heading)
{
    int rank, first;
    heading_role("chance", &first);
    return heading_role(heading, &rank) == ROLE_WEIGHT && rank >= first;
}

bool item_names_a_sum(const char *item)
{
    static const char *const words[] = {"total", "totals", "total:", "sum", "合計", "計"};
    int index;
    return parse_choice(item, words, COUNT_OF(words), &index, NULL);
}

const char *layout_heading(const struct sheet *sheet, const struct layout *layout, int column)
{
    return layout->header < 0 ? "" : sheet_cell(sheet, (size_t)layout->header, column);
}

enum role layout_role(const struct layout *layout, int column)
{
    enum role role = 0;
    while (role < ROLES && layout->columns[role] != column)
        role++;
    return role;
}

/* What the user asked for: a heading or a number for each role, "" for none, or NULL. */
struct wishes {
    const char *columns[ROLES], *label;
};

static bool read_wishes(char *text, struct wishes *wishes, struct error *error)
{
    for (char *pair; (pair = strsep(&text, ","));) {
        char *equals = strchr(pair, '=');
        if (!equals)
            return FAIL(error, "--columns: write ROLE=COLUMN, not \"%s\"", pair);
        *equals = '\0';
        int rank, role = (int)heading_role(pair, &rank);
        if (role == ROLE_NONE && !parse_choice(text_trim(pair), role_names, ROLES, &role, error))
            return FAIL_WITHIN(error, 0, "--columns");
        wishes->columns[role] = text_trim(equals + 1);
    }
    return true;
}

static int wished_column(const struct sheet *sheet, size_t row, const char *wish)
{
    int width = (int)sheet->rows.items[row].width, number;
    if (!*wish)
        return -1;
    if (parse_int(wish, 1, width, &number, NULL))
        return number - 1;
    for (int column = 0; column < width; column++)
        if (text_equal(sheet_cell(sheet, row, column), wish))
            return column;
    return sheet_find_column(sheet, row, (const char *[]){wish, NULL});
}

static bool is_number(const char *cell)
{
    mpq_t value;
    mpq_init(value);
    bool number = parse_rational_marked(cell, MARK_POINT, value, NULL);
    mpq_clear(value);
    return number;
}

/* A "stage" column may as well hold the names of places. */
static bool holds_ranges(const struct sheet *sheet, size_t header, int column)
{
    struct range range;
    for (size_t row = header + 1; row < MIN(sheet->rows.count, SHEET_PEEK_ROWS); row++)
        if (parse_range(sheet_cell(sheet, row, column), (struct range){0, INT64_MAX}, &range, NULL))
            return true;
    return false;
}

/* Takes `row` as the header. Returns the first wish that it cannot meet, or NULL. */
static const char *assign_roles(const struct sheet *sheet, size_t row, const struct wishes *wishes,
                                struct layout *layout)
{
    const char *unmet = NULL;
    struct strings keys = {0};
    sheet_heading_keys(sheet, row, &keys);
    for (enum role role = 0; role < ROLES; role++) {
        const char *wish = wishes->columns[role];
        layout->columns[role] = wish ? wished_column(sheet, row, wish) : -1;
        if (wish && *wish && layout->columns[role] < 0 && !unmet)
            unmet = wish;
    }
    for (enum role role = 0; role < ROLES; role++) {
        int column = wishes->columns[role] ? -1 : sheet_find_key(&keys, HEADINGS[role]);
        if (column >= 0 && layout_role(layout, column) == ROLE_NONE &&
            (role != ROLE_STAGES || holds_ranges(sheet, row, column)))
            layout->columns[role] = column;
    }
    strings_free(&keys);
    layout->label = wishes->label ? wished_column(sheet, row, wishes->label) : -1;
    if (layout->columns[ROLE_ITEM] < 0)
        layout->columns[ROLE_ITEM] = layout->label;
    layout->header = (int)row;
    return !unmet && wishes->label && layout->label < 0 ? wishes->label : unmet;
}

static bool has_weights(const struct layout *layout, const struct wishes *wishes)
{
    return layout->columns[ROLE_WEIGHT] >= 0 || text_equal(wishes->columns[ROLE_WEIGHT], "");
}

static bool is_bare_list(const struct sheet *sheet)
{
    size_t rows = MIN(sheet->rows.count, SHEET_PEEK_ROWS);
    for (size_t row = 0; row < rows; row++)
        if (sheet->rows.items[row].width != 2 || !is_number(sheet_cell(sheet, row, 1)))
            return false;
    return rows > 0;
}

static bool explain_no_header(const struct sheet *sheet, const struct wishes *wishes,
                              struct error *error)
{
    size_t widest = 0;
    for (size_t row = 0; row < MIN(sheet->rows.count, SHEET_PEEK_ROWS); row++)
        if (sheet->rows.items[row].width > sheet->rows.items[widest].width)
            widest = row;
    struct layout layout;
    struct strbuf list = {0};
    const char *unmet = assign_roles(sheet, widest, wishes, &layout);
    for (int column = 0; column < (int)sheet->rows.items[widest].width; column++) {
        strbuf_separate(&list, ", ");
        strbuf_add(&list, sheet_cell(sheet, widest, column));
    }
    int line = sheet->rows.items[widest].line;
    if (unmet)
        error_set(error, line, "no column is named \"%s\"; there are: %s", unmet, list.data);
    else
        error_set(error, line,
                  "no column of %s was found; --columns item=COLUMN,weight=COLUMN names them "
                  "among: %s",
                  has_weights(&layout, wishes) ? "items" : "weights", list.data);
    strbuf_free(&list);
    return false;
}

static bool find_header(const struct sheet *sheet, const struct wishes *wishes, struct layout *out,
                        struct error *error)
{
    if (!sheet->rows.count)
        return FAIL_AT(error, 1, "every cell is empty");
    for (size_t row = 0; row < MIN(sheet->rows.count, SHEET_PEEK_ROWS); row++) {
        if (assign_roles(sheet, row, wishes, out) || out->columns[ROLE_ITEM] < 0 ||
            !has_weights(out, wishes))
            continue;
        /* Columns that were chosen by number need no header. */
        bool is_data = is_number(sheet_cell(sheet, row, out->columns[ROLE_WEIGHT]));
        out->header = is_data ? -1 : (int)row;
        out->first_row = row + !is_data;
        return true;
    }
    if (assign_roles(sheet, 0, wishes, out) || !is_bare_list(sheet))
        return explain_no_header(sheet, wishes, error);
    *out = (struct layout){.header = -1, .label = -1};
    for (enum role role = 0; role < ROLES; role++)
        out->columns[role] = role == ROLE_ITEM ? 0 : role == ROLE_WEIGHT ? 1 : -1;
    return true;
}

static bool roles_are_clear(const struct sheet *sheet, const struct layout *layout,
                            const struct wishes *wishes, struct error *error)
{
    for (int column = 0; layout->header >= 0 && column < layout->width; column++) {
        enum role role = layout_role(layout, column);
        if (role == ROLE_NONE || wishes->columns[role])
            continue;
        const char *heading = layout_heading(sheet, layout, column);
        for (int other = column + 1; other < layout->width; other++)
            if (text_same_name(heading, layout_heading(sheet, layout, other)))
                return FAIL_AT(
                    error, sheet->rows.items[layout->header].line,
                    "columns %d and %d are both named \"%s\"; --columns \"%s=%d\" picks one",
                    column + 1, other + 1, heading, role_names[role], column + 1);
    }
    return true;
}

bool layout_find(const struct sheet *sheet, const struct import_options *options,
                 struct layout *out, struct error *error)
{
    struct wishes wishes = {.label = options->label};
    char *text = options->columns ? xstrdup(options->columns) : NULL;
    bool ok = read_wishes(text, &wishes, error) && find_header(sheet, &wishes, out, error);
    if (ok) {
        bool typed =
            out->first_row < sheet->rows.count && sheet_row_is_types(sheet, out->first_row);
        out->types = typed ? (int)out->first_row++ : -1;
        out->width = 0;
        for (size_t row = (size_t)MAX(out->header, 0); row < sheet->rows.count; row++)
            out->width = MAX(out->width, (int)sheet->rows.items[row].width);
        ok = roles_are_clear(sheet, out, &wishes, error);
    }
    free(text);
    return ok;
}
