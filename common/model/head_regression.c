/* The head that predicts a number. */
#include "model/head.h"

static double squared_error_of(const double *result, double truth, const struct vocabulary *classes)
{
    (void)classes;
    return (*result - truth) * (*result - truth);
}

const struct scoring squared_error = {"RMSE", true, squared_error_of};

/* A bounded output gets the target's range in the middle eight tenths of its own. */
static void regression_fit(struct head *head, struct subset rows)
{
    struct column_stats stats = stats_of_target(rows);
    struct scaler *scaler = &head->scaler;
    double low = head->activation->low;
    bool bounded = head->activation->shape == SHAPE_SIGMOID;
    double spread =
        bounded ? (stats.high - stats.low) / (0.8 * (1 - low)) : stats_deviation(&stats);
    head->width = 1;
    scaler->scale = spread > 1e-300 ? spread : 1;
    scaler->centre = bounded ? stats.low / 2 + stats.high / 2 - scaler->scale * (1 + low) / 2
                             : stats_mean(&stats);
    if (!isfinite(scaler->scale + scaler->centre))
        die("the target's values are too large to scale");
}

static void regression_encode(const struct head *head, struct objective objective, double target,
                              float *outputs, size_t stride)
{
    (void)objective;
    (void)stride;
    *outputs = (float)((target - head->scaler.centre) / head->scaler.scale);
}

static double regression_decode(const struct head *head, const float *logits, double *outputs,
                                double *scores)
{
    (void)scores;
    head_activate(head, logits, outputs);
    return head->scaler.centre + head->scaler.scale * *outputs;
}

static double regression_decide(const double *mean, const struct vocabulary *classes)
{
    (void)classes;
    return *mean;
}

static void regression_add_truth(double *result, double weight, double target,
                                 const struct vocabulary *classes)
{
    (void)classes;
    *result += weight * target;
}

const struct head_kind regression_head = {
    .error = &squared_error,
    .fit = regression_fit,
    .encode = regression_encode,
    .decode = regression_decode,
    .decide = regression_decide,
    .add_truth = regression_add_truth,
};
