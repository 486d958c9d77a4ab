#include "core/loot/rows/pity_edit.h"

#include <inttypes.h>
#include <math.h>

#include "core/base/parse.h"
#include "core/base/text.h"

/* What a field starts as, when it is nudged into being or another needs it. */
static const char *const FIRST_VALUES[PITY_FIELDS] = {
    [PITY_RATE] = "1%",      [PITY_SOFT] = "1",     [PITY_STEP] = "1%",  [PITY_HARD] = "100",
    [PITY_FEATURED] = "50%", [PITY_GUARANTEE] = "", [PITY_COPIES] = "2", [PITY_FROM] = "1",
    [PITY_LOST] = "",        [PITY_PULLS] = "100"};

bool pity_field_is_flag(enum pity_field field)
{
    return field == PITY_GUARANTEE || field == PITY_LOST;
}

const char *pity_field_text(const struct row *row, enum pity_field field)
{
    const char *text = row_field(row, pity_field_names[field]);
    bool on;
    if (!text || !pity_field_is_flag(field) || (*text && !parse_boolean(text, &on, NULL)))
        return text;
    return !*text || on ? "yes" : "no";
}

/* Consumes the row. */
static struct row *with_companions(struct row *row, enum pity_field field, const char *text)
{
    row = row_with(row, pity_field_names[field], text);
    for (size_t i = 0; i < PITY_NEEDS; i++) {
        enum pity_field other = pity_needs[i][text != NULL];
        bool present = row_field(row, pity_field_names[other]);
        if (pity_needs[i][text == NULL] == field && present != (text != NULL))
            row = with_companions(row, other, text ? FIRST_VALUES[other] : NULL);
    }
    return row;
}

static bool works(const struct row *row, struct error *error)
{
    struct pity_question question;
    bool ok = pity_row_read(row, &question, error);
    pity_clear(&question.pity);
    return ok;
}

struct row *pity_row_set(const struct row *row, enum pity_field field, const char *text,
                         struct error *error)
{
    bool present = *text;
    if (present && !pity_field_check(field, text, error))
        return NULL;
    if (present && pity_field_is_flag(field) && parse_boolean(text, &present, NULL))
        text = "";
    struct row *changed = with_companions(row_retain(row), field, present ? text : NULL);
    struct error old_fault;
    if (works(changed, error) || !works(row, &old_fault))
        return changed;
    row_release(changed);
    return NULL;
}

static char *nudged_chance(const char *text, int direction)
{
    enum { MOST_DECIMALS = 12 };
    double chance;
    if (!parse_real(text, &chance, NULL))
        return xstrdup(text);
    const char *point = strpbrk(text, ".,");
    int decimals = 0;
    if (text_ends_with(text, "%") && !strpbrk(text, "/eE"))
        decimals = point ? (int)strspn(point + 1, "0123456789") : 0;
    else if (chance > 0)
        decimals = -1 - (int)floor(log10(chance));
    decimals = CLAMP(decimals, 0, MOST_DECIMALS);
    double percent = 100 * chance + direction * pow(10, -decimals);
    return xformat("%.*f%%", decimals, percent > 0 ? fmin(percent, 100) : 0);
}

static char *nudged_text(const char *text, enum pity_field field, int direction)
{
    int64_t count;
    if (pity_field_is_flag(field))
        return xstrdup(direction > 0 ? "yes" : "no");
    if (!text)
        return xstrdup(direction > 0 || field == PITY_FEATURED ? FIRST_VALUES[field] : "");
    if (field == PITY_RATE || field == PITY_STEP || field == PITY_FEATURED)
        return nudged_chance(text, direction);
    if (!parse_integer(text, 0, PITY_MOST_PULLS, &count, NULL))
        return xstrdup(text);
    return count + direction > 0 ? xformat("%" PRId64, count + direction) : xstrdup("");
}

struct row *pity_row_nudge(const struct row *row, enum pity_field field, int direction,
                           struct error *error)
{
    char *text = nudged_text(row_field(row, pity_field_names[field]), field, direction);
    struct row *changed = pity_row_set(row, field, text, error);
    free(text);
    return changed;
}
