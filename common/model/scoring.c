#include "model/scoring.h"

#include "base/memory.h"

#include <assert.h>

#define MIN_PROBABILITY 0x1p-52
#define MIN_MEAN 1e-6 /* in spreads; a mean of 0 would have an infinite Poisson deviance */

/* The loss of an error e is |e|^2 up to the bend, and goes on in a straight line from there. For
 * classes it is summed over the errors of the probabilities. */
static double sum_errors(const struct output *output, const double *result, double truth,
                         double bend)
{
    double sum = 0;
    for (size_t i = 0; i < MAX(output->classes.count, 1); i++) {
        double error = fabs(output_error(output, result, truth, i));
        sum += bend == 0 ? error : error <= bend ? error * error : bend * (2 * error - bend);
    }
    return sum;
}

static double squared(const struct output *output, const double *result, double truth)
{
    return sum_errors(output, result, truth, INFINITY);
}

static double absolute(const struct output *output, const double *result, double truth)
{
    return sum_errors(output, result, truth, 0);
}

static double huber(const struct output *output, const double *result, double truth)
{
    return sum_errors(output, result, truth, output->classes.count ? 1 : output->spread) / 2;
}

/* Each tag is there or not, so the probabilities multiply. */
static double log_loss_of_tags(const struct output *output, const double *result, double truth)
{
    double product = 1, sum = 0;
    for (size_t i = 0; i < output->classes.count; i++) {
        product *= MAX(1 - result[1 + i], MIN_PROBABILITY);
        if (product < 1e-200) {
            sum -= log(product);
            product = 1;
        }
    }
    for (struct bag bag = bags_get(output->column->bags, truth); bag.at < bag.end; bag.at++) {
        size_t place = vocabulary_place(&output->classes, bag.at->id);
        if (place != NOT_FOUND)
            sum -= log(MAX(result[1 + place], MIN_PROBABILITY) /
                       MAX(1 - result[1 + place], MIN_PROBABILITY));
    }
    return sum - log(product);
}

static double log_loss(const struct output *output, const double *result, double truth)
{
    if (output->column->bags)
        return log_loss_of_tags(output, result, truth);
    size_t place = vocabulary_place(&output->classes, truth);
    assert(place < output->classes.count);
    return -log(MAX(result[1 + place], MIN_PROBABILITY));
}

static double poisson(const struct output *output, const double *result, double truth)
{
    double mean = MAX(*result, MIN_MEAN * output->spread);
    return 2 * (mean - truth + (truth > 0 ? truth * log(truth / mean) : 0));
}

static double tweedie(const struct output *output, const double *result, double truth)
{
    double root = sqrt(MAX(*result, MIN_MEAN * output->spread)), gap = root - sqrt(MAX(truth, 0));
    return 4 * gap * gap / root;
}

static double squared_log(const struct output *output, const double *result, double truth)
{
    double logarithm = log1p(MAX(*result, 0));
    return squared(output, &logarithm, log1p(truth));
}

static double is_wrong(const struct output *output, const double *result, double truth)
{
    return isnan(*result) || !output_has(output, truth, (size_t)*result);
}

const struct scoring scorings[USER_LOSSES] = {
    [LOSS_CROSS_ENTROPY] = {"log loss", false, log_loss},
    [LOSS_SQUARED] = {"RMSE", true, squared},
    [LOSS_ABSOLUTE] = {"MAE", false, absolute},
    [LOSS_HUBER] = {"Huber loss", false, huber},
    [LOSS_POISSON] = {"Poisson deviance", false, poisson},
    [LOSS_SQUARED_LOG] = {"RMSLE", true, squared_log},
};

const struct scoring tweedie_deviance = {"Tweedie deviance", false, tweedie};
const struct scoring error_rate = {"error rate", false, is_wrong};

const struct scoring *scoring_for(const struct output *output, enum loss loss)
{
    return output->classes.count && !output->probabilities ? &error_rate : &scorings[loss];
}
