/* How good scores are as probabilities. */
#ifndef METRICS_CALIBRATION_H
#define METRICS_CALIBRATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CALIBRATION_BINS = 10 };

struct forecasts {
    const uint32_t *truth;
    double *const *scores; /* for each class, a column or NULL */
    size_t count, classes;
    size_t positive; /* the class that is evaluated against the rest, or SIZE_MAX for all of them */
};

/* Weighted sums. */
struct calibration {
    double n, log_loss, brier;
    struct bin {
        double n, predicted, observed;
    } bins[CALIBRATION_BINS];
};

/* NULL weights are 1. */
struct calibration calibration_from(const struct forecasts *forecasts, const double *weights);

double calibration_error(const struct calibration *calibration);

#endif
