/* Numbers as people type them: 12, -0.5, .5, 1e9, 5%, 1/20, 1,5 (a decimal comma), 1,234,567,
 * 1 000, 2½, and the same in full-width digits. Every number in the program is read here, so that a
 * file, a flag and a prompt agree. On failure the output is unspecified. */
#pragma once

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/error.h"

/* What a lone mark before exactly three digits means. Without other evidence "1.234" is a decimal,
 * and "1,234" is refused as ambiguous. */
enum decimal_mark { MARK_UNKNOWN, MARK_POINT, MARK_COMMA };

/* `out` is initialised by the caller. A percentage is divided by 100. */
bool parse_rational(const char *text, mpq_ptr out, struct error *error);
bool parse_rational_marked(const char *text, enum decimal_mark mark, mpq_ptr out,
                           struct error *error);
/* A rational from 0 to 1. */
bool parse_probability(const char *text, mpq_ptr out, struct error *error);
/* The nearest double; always finite. */
bool parse_real(const char *text, double *out, struct error *error);
/* A whole number from `low` to `high`. Here "1,000" is a thousand. */
bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *out, struct error *error);
bool parse_int(const char *text, int low, int high, int *out, struct error *error);

struct range {
    int64_t first, last;
};

/* "3", "1-3" (also with an en dash, "~" or ".."), "2-" or "-5", within `bounds`, which are not
 * negative. An open end becomes that bound. */
bool parse_range(const char *text, struct range bounds, struct range *out, struct error *error);
/* Parts a range at any of those dashes. Returns the first end, which the caller frees, and points
 * *last into it: at that end itself, if there is no dash. `with_sign` lets it start with a minus.
 */
char *split_range(const char *text, bool with_sign, char **last);
/* yes, no, true, false, on, off, 1 or 0, in any case. */
bool parse_boolean(const char *text, bool *out, struct error *error);
/* The index of `text` among `count` names, ignoring case. The error lists them. */
bool parse_choice(const char *text, const char *const *names, size_t count, int *out,
                  struct error *error);
