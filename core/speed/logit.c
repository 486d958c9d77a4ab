#include "core/speed/logit.h"

#include <math.h>

/* exp() of anything lower is lost when added to 1. Most options end up there, and cost nothing. */
static const double lowest_exponent = -37;

/* Beside the 1 on its diagonal, the Jacobian can do without entries this small. */
static const double least_coefficient = 1e-7;

struct logit_span {
    int first, end;
};

struct logit logit_new(const struct speed_game *game, double epsilon)
{
    size_t size = game->speeds.count, reach = speed_game_reach(game);
    return (struct logit){.game = game,
                          .epsilon = epsilon,
                          .size = (int)size,
                          .reach = (int)reach,
                          .p = xcalloc(game->options.count, sizeof(double)),
                          .exponents = xcalloc(game->options.count, sizeof(double)),
                          .mix = xcalloc(game->classes.count * reach, sizeof(double)),
                          .spans = xcalloc(game->classes.count, sizeof(struct logit_span)),
                          .shares = xcalloc(size, sizeof(double)),
                          .residuals = xcalloc(size, sizeof(double)),
                          .jacobian = band_new((int)size, (int)reach)};
}

void logit_free(struct logit *logit)
{
    free(logit->p);
    free(logit->exponents);
    free(logit->mix);
    free(logit->spans);
    free(logit->shares);
    free(logit->residuals);
    band_free(&logit->jacobian);
}

static void respond_class(struct logit *logit, size_t index, const double *wins)
{
    const struct speed_class *class = &logit->game->classes.items[index];
    const struct speed_option *options = &logit->game->options.items[class->first];
    double *p = &logit->p[class->first], *exponents = &logit->exponents[class->first];
    double *mix = &logit->mix[index * (size_t)logit->reach];
    double epsilon = logit->epsilon, coldness = 1 / logit->tau, best = -INFINITY, total = 0;
    int lowest = options[0].rank;
    for (size_t i = 0; i < class->count; i++) {
        exponents[i] = wins[options[i].rank] - epsilon * options[i].paid;
        best = MAX(best, exponents[i]);
    }
    struct logit_span span = {logit->size, 0};
    memset(mix, 0, (size_t)logit->reach * sizeof *mix);
    for (size_t i = 0; i < class->count; i++) {
        exponents[i] = (exponents[i] - best) * coldness;
        p[i] = 0;
        if (exponents[i] > lowest_exponent) {
            p[i] = exp(exponents[i]);
            total += p[i];
            mix[options[i].rank - lowest] += p[i];
            span.first = MIN(span.first, options[i].rank);
            span.end = MAX(span.end, options[i].rank + 1);
        }
    }
    double scale = 1 / total;
    for (size_t i = 0; i < class->count; i++)
        p[i] *= scale;
    for (int rank = span.first; rank < span.end; rank++) {
        mix[rank - lowest] *= scale;
        logit->shares[rank] += class->share * mix[rank - lowest];
    }
    logit->spans[index] = span;
}

double logit_respond(struct logit *logit, const double *wins, double tau)
{
    logit->tau = tau;
    memset(logit->shares, 0, (size_t)logit->size * sizeof *logit->shares);
    for (size_t index = 0; index < logit->game->classes.count; index++)
        respond_class(logit, index, wins);
    double gap = 0, squares = 0;
    for (int i = logit->size - 1; i >= 0; i--) {
        double up_to = i + 1 < logit->size ? wins[i + 1] - logit->shares[i + 1] / 2 : 1;
        logit->residuals[i] = wins[i] + logit->shares[i] / 2 - up_to;
        gap += logit->residuals[i];
        squares += gap * gap;
    }
    return sqrt(squares / logit->size);
}

/* Adds the class's part of dg/dW, share x (diag(mix) - mix mixᵀ) / τ, halved. It is symmetric, so
 * this fills only the diagonal and what is to the left of it. */
static void add_covariance(struct logit *logit, size_t index)
{
    const struct speed_class *class = &logit->game->classes.items[index];
    const double *mix = &logit->mix[index * (size_t)logit->reach];
    struct band *band = &logit->jacobian;
    double scale = class->share / (2 * logit->tau);
    int lowest = logit->game->options.items[class->first].rank;
    int first = logit->spans[index].first, end = logit->spans[index].end;
    while (first < end && scale * mix[first - lowest] < least_coefficient)
        first++;
    while (first < end && scale * mix[end - 1 - lowest] < least_coefficient)
        end--;
    for (int i = first; i < end; i++) {
        double *cells = band_row(band, i), weight = scale * mix[i - lowest];
        band->firsts[i] = MIN(band->firsts[i], first);
        cells[i] += weight;
        if (weight > 0)
            subtract_multiple(cells + lowest, mix, weight, first - lowest, i + 1 - lowest);
    }
}

static void fill_jacobian(struct logit *logit)
{
    struct band *band = &logit->jacobian;
    band_clear(band);
    for (size_t index = 0; index < logit->game->classes.count; index++)
        add_covariance(logit, index);
    for (int i = 0; i < logit->size; i++)
        for (int j = band->firsts[i]; j < i; j++)
            band_row(band, j)[i] = band_row(band, i)[j];
    /* Equation i has g(i) and g(i+1), so it takes in the next row. */
    for (int i = 0, end = 0; i < logit->size; i++) {
        double *cells = band_row(band, i);
        cells[i] += 1;
        if (i + 1 == logit->size)
            break;
        while (end < logit->size && band->firsts[end] <= i + 1)
            end++;
        subtract_multiple(cells, band_row(band, i + 1), -1, band->firsts[i + 1], end);
        cells[i + 1] -= 1;
    }
}

/* dg/dτ with W held still: dp/dτ = -p (exponent - the class's mean exponent) / τ. */
static void fill_drift(const struct logit *logit, double *drift)
{
    memset(drift, 0, (size_t)logit->size * sizeof *drift);
    ARRAY_EACH (class, logit->game->classes) {
        size_t end = class->first + class->count;
        double mean = 0, scale = class->share / logit->tau;
        for (size_t i = class->first; i < end; i++)
            if (logit->p[i] > 0)
                mean += logit->p[i] * logit->exponents[i];
        for (size_t i = class->first; i < end; i++)
            if (logit->p[i] > 0)
                drift[logit->game->options.items[i].rank] -=
                    scale * logit->p[i] * (logit->exponents[i] - mean);
    }
}

bool logit_directions(struct logit *logit, double *step, double *tangent)
{
    fill_jacobian(logit);
    fill_drift(logit, tangent);
    for (int i = 0; i < logit->size; i++) {
        tangent[i] = -(tangent[i] + (i + 1 < logit->size ? tangent[i + 1] : 0)) / 2;
        step[i] = -logit->residuals[i];
    }
    return band_solve(&logit->jacobian, step, tangent);
}
