#include "core/loot/formats/csv_cells.h"

#include "core/base/number.h"
#include "core/base/text.h"
#include "core/loot/model/points.h"

static bool has_percent_sign(const char *text)
{
    return strchr(text, '%') || strstr(text, "％");
}

void cell_reader_init(struct cell_reader *reader, const struct sheet *sheet,
                      const struct layout *layout)
{
    const char *heading = layout_heading(sheet, layout, layout->columns[ROLE_WEIGHT]);
    *reader = (struct cell_reader){.sheet = sheet, .layout = layout};
    reader->in_percent = has_percent_sign(heading) || text_mentions(heading, "percent");
    for (enum role role = ROLE_WEIGHT; role < ROLES; role++)
        if (layout->columns[role] >= 0)
            reader->marks[role] =
                sheet_decimal_mark(sheet, layout->first_row, layout->columns[role]);
    mpq_init(reader->value);
}

void cell_reader_clear(struct cell_reader *reader)
{
    mpq_clear(reader->value);
}

const char *cell_of(const struct cell_reader *reader, size_t row, enum role role)
{
    return sheet_cell(reader->sheet, row, reader->layout->columns[role]);
}

static bool blame(const struct cell_reader *reader, size_t row, enum role role, struct error *error)
{
    const char *heading =
        layout_heading(reader->sheet, reader->layout, reader->layout->columns[role]);
    return FAIL_WITHIN(error, reader->sheet->rows.items[row].line, "%s",
                       *heading ? heading : role_names[role]);
}

/* The reader's value becomes the greatest of them. */
static bool cell_points(struct cell_reader *reader, size_t row, struct strbuf *out,
                        struct error *error)
{
    struct loot_points points = {0};
    bool ok = loot_points_parse(cell_of(reader, row, ROLE_WEIGHT), &points, error);
    loot_points_format(&points, out);
    mpq_set_ui(reader->value, 0, 1);
    ARRAY_EACH (point, points)
        if (mpq_cmp(point->weight, reader->value) > 0)
            mpq_set(reader->value, point->weight);
    loot_points_free(&points);
    return ok || blame(reader, row, ROLE_WEIGHT, error);
}

bool cell_weight(struct cell_reader *reader, size_t row, struct strbuf *out, struct error *error)
{
    const char *cell = cell_of(reader, row, ROLE_WEIGHT);
    if (loot_has_points(cell))
        return cell_points(reader, row, out, error);

    enum decimal_mark mark = reader->marks[ROLE_WEIGHT];
    if (!sheet_number(reader->sheet, row, reader->layout->columns[ROLE_WEIGHT], mark, reader->value,
                      error))
        return blame(reader, row, ROLE_WEIGHT, error);
    bool percent = has_percent_sign(cell);
    if (!cell[strspn(cell, mark == MARK_COMMA ? "0123456789/%eE-" : "0123456789/%eE-.")]) {
        strbuf_add(out, cell);
    } else {
        mpq_t shown;
        mpq_init(shown);
        mpq_set_ui(shown, percent ? 100 : 1, 1);
        mpq_mul(shown, shown, reader->value);
        rational_format(shown, out);
        strbuf_add(out, percent ? "%" : "");
        mpq_clear(shown);
    }
    if (reader->in_percent && !percent)
        strbuf_add_char(out, '%');
    return true;
}

static bool add_whole(const struct cell_reader *reader, size_t row, enum role role,
                      struct strbuf *out, struct error *error)
{
    const char *cell = cell_of(reader, row, role);
    if (!cell[strspn(cell, "0123456789")]) {
        strbuf_add(out, cell);
        return true;
    }
    mpq_t value;
    mpq_init(value);
    int column = reader->layout->columns[role];
    bool ok = sheet_number(reader->sheet, row, column, reader->marks[role], value, NULL) &&
              mpz_cmp_ui(mpq_denref(value), 1) == 0;
    /* Nobody means a fraction here, so a mark before three digits separates thousands. */
    if (!ok)
        ok = sheet_number(reader->sheet, row, column,
                          reader->sheet->separator == ';' ? MARK_COMMA : MARK_POINT, value, error);
    if (ok && mpz_cmp_ui(mpq_denref(value), 1) != 0)
        ok = FAIL(error, "\"%s\" is not a whole number", cell);
    if (ok)
        rational_format(value, out);
    mpq_clear(value);
    return ok || blame(reader, row, role, error);
}

static bool is_open_end(const struct cell_reader *reader, size_t row, enum role role)
{
    static const char *const words[] = {"", "-", "-1", "*", "none", "∞", "inf"};
    const char *cell = cell_of(reader, row, role);
    size_t count = COUNT_OF(words) - (role == ROLE_END ? 0 : 2); /* nothing starts at infinity */
    int index;
    return (*cell < '0' || *cell > '9') && parse_choice(cell, words, count, &index, NULL);
}

static bool add_bound(const struct cell_reader *reader, size_t row, enum role role,
                      struct strbuf *out, struct error *error)
{
    size_t start = out->length;
    if (is_open_end(reader, row, role))
        return true;
    if (!add_whole(reader, row, role, out, error))
        return false;
    if (out->data[start] != '-')
        return true;
    error_set(error, 0, "a stage cannot be negative");
    return blame(reader, row, role, error);
}

/* For a cell that may be a number or a range. The model reads, and judges, all but numbers. */
static void add_number_or_text(const struct cell_reader *reader, size_t row, enum role role,
                               struct strbuf *out)
{
    const char *cell = cell_of(reader, row, role);
    struct error ignored;
    if (strchr(cell, '-') || !add_whole(reader, row, role, out, &ignored))
        strbuf_add(out, cell);
}

bool cell_stages(const struct cell_reader *reader, size_t row, struct strbuf *out,
                 struct error *error)
{
    if (!is_open_end(reader, row, ROLE_STAGES)) {
        add_number_or_text(reader, row, ROLE_STAGES, out);
        return true;
    }
    if (!add_bound(reader, row, ROLE_START, out, error))
        return false;
    strbuf_add_char(out, '-');
    if (!add_bound(reader, row, ROLE_END, out, error))
        return false;
    if (out->length == 1)
        strbuf_truncate(out, 0);
    return true;
}

bool cell_quantity(const struct cell_reader *reader, size_t row, struct strbuf *out,
                   struct error *error)
{
    const char *least = cell_of(reader, row, ROLE_LEAST), *most = cell_of(reader, row, ROLE_MOST);
    if (*cell_of(reader, row, ROLE_QUANTITY)) {
        add_number_or_text(reader, row, ROLE_QUANTITY, out);
        return true;
    }
    if (!add_whole(reader, row, ROLE_LEAST, out, error))
        return false;
    if (!*most || text_equal(least, most))
        return true;
    strbuf_add(out, *least ? "-" : "1-");
    return add_whole(reader, row, ROLE_MOST, out, error);
}
