/* How good scores are as probabilities. */
#ifndef METRICS_CALIBRATION_H
#define METRICS_CALIBRATION_H

#include <stddef.h>
#include <stdint.h>

enum { CALIBRATION_BINS = 10 };

/* Weighted sums. */
struct calibration {
    double n, log_loss, brier;
    struct bin {
        double n, predicted, observed;
    } bins[CALIBRATION_BINS];
};

struct probabilities {
    const uint32_t *truth;
    double *const *scores;           /* for each class, a column or NULL, which is all 0 */
    size_t count, classes, positive; /* SIZE_MAX if no class is positive */
};

/* NULL weights are 1. */
struct calibration calibration_from(struct probabilities rows, const double *weights);

#endif
