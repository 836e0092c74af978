#include "model/scoring.h"

#include "base/memory.h"

#define MIN_PROBABILITY 0x1p-52
#define MIN_MEAN 1e-6 /* in spreads; a mean of 0 would have an infinite Poisson deviance */

/* The loss of an error e is |e|^2 up to the bend, and goes on in a straight line from there. For
 * classes it is summed over the errors of the probabilities. */
static double sum_errors(const double *result, double truth, const struct vocabulary *classes,
                         double bend)
{
    double sum = 0;
    for (size_t i = 0; i < MAX(classes->count, 1); i++) {
        double error = fabs(scoring_error(result, truth, classes, i));
        sum += bend == 0 ? error : error <= bend ? error * error : bend * (2 * error - bend);
    }
    return sum;
}

static double squared(const double *result, double truth, const struct vocabulary *classes,
                      double spread)
{
    (void)spread;
    return sum_errors(result, truth, classes, INFINITY);
}

static double absolute(const double *result, double truth, const struct vocabulary *classes,
                       double spread)
{
    (void)spread;
    return sum_errors(result, truth, classes, 0);
}

static double huber(const double *result, double truth, const struct vocabulary *classes,
                    double spread)
{
    return sum_errors(result, truth, classes, classes->count ? 1 : spread) / 2;
}

static double log_loss(const double *result, double truth, const struct vocabulary *classes,
                       double spread)
{
    (void)spread;
    return -log(MAX(result[1 + vocabulary_place(classes, truth)], MIN_PROBABILITY));
}

static double poisson(const double *result, double truth, const struct vocabulary *classes,
                      double spread)
{
    double mean = MAX(*result, MIN_MEAN * spread);
    (void)classes;
    return 2 * (mean - truth + (truth > 0 ? truth * log(truth / mean) : 0));
}

static double tweedie(const double *result, double truth, const struct vocabulary *classes,
                      double spread)
{
    double root = sqrt(MAX(*result, MIN_MEAN * spread)), gap = root - sqrt(truth);
    (void)classes;
    return 4 * gap * gap / root;
}

static double squared_log(const double *result, double truth, const struct vocabulary *classes,
                          double spread)
{
    double logarithm = log1p(MAX(*result, 0));
    return squared(&logarithm, log1p(truth), classes, spread);
}

static double is_wrong(const double *result, double truth, const struct vocabulary *classes,
                       double spread)
{
    (void)classes;
    (void)spread;
    return *result != truth;
}

const struct scoring scorings[LOSS_GAMMA] = {
    [LOSS_CROSS_ENTROPY] = {"log loss", false, log_loss},
    [LOSS_SQUARED] = {"RMSE", true, squared},
    [LOSS_ABSOLUTE] = {"MAE", false, absolute},
    [LOSS_HUBER] = {"Huber loss", false, huber},
    [LOSS_POISSON] = {"Poisson deviance", false, poisson},
    [LOSS_SQUARED_LOG] = {"RMSLE", true, squared_log},
};

const struct scoring tweedie_deviance = {"Tweedie deviance", false, tweedie};
const struct scoring error_rate = {"error rate", false, is_wrong};
