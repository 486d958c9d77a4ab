#include "core/workspace/speed/epsilon.h"

#include <math.h>

#include "core/base/parse.h"
#include "core/speed/landmarks.h"

enum { USUAL_STEPS = 64 };

bool speed_parse_epsilon(const char *text, double *out, struct error *error)
{
    if (!parse_real(text, out, error))
        return false;
    return *out >= 0 || FAIL(error, "\"%s\" is negative; a point must cost 0 or more", text);
}

bool speed_parse_sweep(const char *text, struct speed_sweep_range *out, struct error *error)
{
    char *from = xstrdup(text), *to = strchr(from, ':'), *count = to ? strchr(to + 1, ':') : NULL;
    bool ok = count || FAIL(error, "\"%s\" is not FROM:TO:COUNT, such as 0.001:0.02:20", text);
    if (ok) {
        *to++ = *count++ = '\0';
        ok = speed_parse_epsilon(from, &out->from, error) &&
             speed_parse_epsilon(to, &out->to, error) &&
             parse_int(count, 1, SPEED_MOST_STEPS, &out->count, error);
    }
    free(from);
    return ok;
}

/* The nearest number of 14 significant digits, so that 0.1 + 0.2 is 0.3. */
static double tidy(double value)
{
    char *text = xformat("%.14g", value);
    double tidied = strtod(text, NULL);
    free(text);
    return tidied;
}

struct speed_sweep_range speed_sweep_up_to(double last)
{
    double step = speed_round_up(fmax(last, 1e-3) / (USUAL_STEPS - 2), 2);
    return (struct speed_sweep_range){0, tidy(step * (USUAL_STEPS - 1)), USUAL_STEPS};
}

double speed_sweep_epsilon(const struct speed_sweep_range *range, int step)
{
    if (step == 0 || step == range->count - 1)
        return step ? range->to : range->from;
    return tidy(range->from + (range->to - range->from) * step / (range->count - 1));
}

double speed_nudged(double value, double typical, int nudges)
{
    double power = pow(10, floor(log10(typical / 20))), ratio = typical / 20 / power;
    double step = power * (ratio >= 5 ? 5 : ratio >= 2 ? 2 : 1), moved = value + nudges * step;
    return moved < step * 1e-9 ? 0 : tidy(moved);
}
