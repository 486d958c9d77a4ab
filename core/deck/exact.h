/* Exact answers, mulligans included. Each fails when the budget stops it, and budget->left is then
 * negative unless it was cancelled. The results are initialised by the caller. */
#pragma once

#include <gmp.h>

#include "core/deck/budget.h"
#include "core/deck/plan.h"

/* The chance of `ask` among the games where `given` holds. Also fails if it never does. */
bool deck_exact(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr chance,
                struct error *error);

/* The chance that the first hand is not kept. */
bool deck_exact_mulligan(const struct deck_plan *plan, struct deck_budget *budget, mpq_ptr chance,
                         struct error *error);
