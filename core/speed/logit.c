#include "core/speed/logit.h"

#include <math.h>

/* exp() of anything lower is lost when added to 1. Most options end up there, and cost nothing. */
static const double lowest_exponent = -37;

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
                          .covariance = band_new((int)size, (int)reach),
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
    band_free(&logit->covariance);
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
    for (int i = 0; i < logit->size; i++) {
        double below = i ? wins[i - 1] + logit->shares[i - 1] / 2 : 0;
        logit->residuals[i] = wins[i] - logit->shares[i] / 2 - below;
        gap += logit->residuals[i];
        squares += gap * gap;
    }
    return sqrt(squares / logit->size);
}

/* dg/dW = C/τ, where C sums share x (diag(mix) - mix mixᵀ) over the classes. It is symmetric, so
 * this fills only the diagonal and what is to the right of it. */
static void fill_covariance(struct logit *logit)
{
    const struct speed_game *game = logit->game;
    struct band *covariance = &logit->covariance;
    band_clear(covariance);
    for (int i = 0; i < logit->size; i++)
        band_row(covariance, i)[i] = logit->shares[i];
    for (size_t index = 0; index < game->classes.count; index++) {
        const struct speed_class *class = &game->classes.items[index];
        const double *mix = &logit->mix[index * (size_t)logit->reach];
        int lowest = game->options.items[class->first].rank, end = logit->spans[index].end;
        for (int i = logit->spans[index].first; i < end; i++) {
            double share = class->share * mix[i - lowest];
            if (share == 0)
                continue;
            subtract_multiple(band_row(covariance, i) + lowest, mix, share, i - lowest,
                              end - lowest);
            covariance->ends[i] = MAX(covariance->ends[i], end);
        }
    }
}

/* g(i) appears in equations i and i + 1, and so does row i of C. */
static void fill_jacobian(struct logit *logit)
{
    struct band *covariance = &logit->covariance, *jacobian = &logit->jacobian;
    band_clear(jacobian);
    for (int i = 0; i < logit->size; i++) {
        const double *cells = band_row(covariance, i);
        int first = MAX(i - logit->reach + 1, 0), end = covariance->ends[i];
        for (int j = i + 1; j < end; j++)
            band_row(covariance, j)[i] = cells[j];
        for (int row = i; row <= i + 1 && row < logit->size; row++) {
            subtract_multiple(band_row(jacobian, row), cells, 0.5 / logit->tau, first, end);
            band_row(jacobian, row)[i] += row == i ? 1 : -1;
            jacobian->ends[row] = MAX(jacobian->ends[row], end);
        }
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
    fill_covariance(logit);
    fill_jacobian(logit);
    fill_drift(logit, tangent);
    for (int i = logit->size - 1; i >= 0; i--) {
        tangent[i] = (tangent[i] + (i ? tangent[i - 1] : 0)) / 2;
        step[i] = -logit->residuals[i];
    }
    return band_solve(&logit->jacobian, step, tangent);
}
