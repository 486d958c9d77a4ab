/* Exact answers, mulligans included. This fails when the budget stops it, and budget->left is then
 * negative unless it was cancelled. The result is initialised by the caller. */
#pragma once

#include <gmp.h>

#include "core/deck/model/budget.h"
#include "core/deck/model/plan.h"

/* The chance of `ask` among the games where `given` holds. Also fails if it never does. */
bool deck_exact(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr chance,
                struct error *error);
