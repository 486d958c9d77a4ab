/* The mean number of tries until each of several things has turned up, given each one's chance in
 * one try, which is above 0. */
#pragma once

#include "core/loot/model/calc.h"

/* A try gives at most one of them. */
struct value loot_coupons_exclusive(struct calc *calc, const struct value *chances, size_t count);
/* A try gives each of them independently. Always numerical. */
struct value loot_coupons_independent(struct calc *calc, const struct value *chances, size_t count);
