/* What each column of a loot spreadsheet holds. */
#pragma once

#include "core/io/format.h"
#include "core/io/sheet.h"

/* A heading that starts with the first is the user's own column, whatever follows. One that starts
 * with the second holds that field of the workspace's row. */
#define OWN_PREFIX "column:"
#define FIELD_PREFIX "row:"

enum role {
    ROLE_TABLE,
    ROLE_KIND,
    ROLE_ITEM,
    ROLE_WEIGHT,
    ROLE_START,
    ROLE_END,
    ROLE_STAGES,
    ROLE_QUANTITY,
    ROLE_LEAST,
    ROLE_MOST,
    ROLES,
    ROLE_NONE = ROLES
};

/* As --columns and a `headings` row name them. */
extern const char *const role_names[ROLES];

/* The heading that an export gives the role. */
const char *role_heading(enum role role);
/* The role that a heading stands for. Of two headings for one role, the lower `rank` wins. */
enum role heading_role(const char *heading, int *rank);
/* Whether it is a heading of weights that calls them chances, rates or odds. */
bool heading_names_a_chance(const char *heading);

/* Whether a last row with this item holds the total of the others. */
bool item_names_a_sum(const char *item);

struct layout {
    int header; /* its row; -1 if there is none */
    int types;  /* the row of type names; -1 if there is none */
    size_t first_row;
    int width;
    int columns[ROLES]; /* -1 for a role that has none */
    int label;          /* the column that --label names; or -1 */
};

/* Finds the header among the first rows, under --columns and --label. */
bool layout_find(const struct sheet *sheet, const struct import_options *options,
                 struct layout *out, struct error *error);
/* "" if there is no header. */
const char *layout_heading(const struct sheet *sheet, const struct layout *layout, int column);
enum role layout_role(const struct layout *layout, int column);
