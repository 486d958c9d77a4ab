/* The order of a table's rows. A group always moves with its children. */
#pragma once

#include "core/workspace/section.h"

/* -1 for a pool row, 0 for an entry of a pool, and more for the children of groups. */
int loot_row_depth(const struct row *row);
/* Whether it is a pool or an entry. */
bool loot_row_is_listed(const struct row *row);
/* The index after the last row that the one at `index` holds, or after itself. */
size_t loot_block_end(const struct section *section, size_t index);
/* The pool row at or above `index`, or -1. */
int loot_pool_row(const struct section *section, size_t index);

/* Each of these changes a draft, and returns where the row, or its copy, then is. */
size_t loot_move_row(struct section *draft, size_t index, bool down);
size_t loot_duplicate_row(struct section *draft, size_t index);
/* The pool of the row at `index`, which is given a row if it has none. */
size_t loot_ensure_pool(struct section *draft, size_t index);
/* Adds the entries of another table under the row at `index`, outside any group; or at the end, if
 * they come with pools of their own. Returns where the first of them is. */
size_t loot_join_rows(struct section *draft, size_t index, const struct section *other);
/* The entries of a pool are kept, and join the pool above. */
void loot_delete_row(struct section *draft, size_t index);

enum loot_order { LOOT_BY_NAME, LOOT_BY_WEIGHT, LOOT_BY_STAGE, LOOT_BY_COLUMN };

/* Sorts within each pool, the heaviest first and otherwise rising; or the other way round if it is
 * in that order already. */
void loot_sort_rows(struct section *draft, enum loot_order order, const char *column);
