/* The ways to judge a result. */
#ifndef MODEL_SCORING_H
#define MODEL_SCORING_H

#include "model/output.h"
#include "simd/backward.h"

/* The figure is the mean of the rows' losses, or the root of that mean. */
struct scoring {
    const char *name;
    bool rooted;

    double (*loss)(const struct output *output, const double *result, double truth);
};

/* By the loss of training. For classes they need probabilities. */
extern const struct scoring scorings[USER_LOSSES];

/* Of power 1.5, which lies between the Poisson and the gamma deviance. The mean minimises it. */
extern const struct scoring tweedie_deviance;

/* The share of wrong classes. */
extern const struct scoring error_rate;

/* The scoring that fits a loss of training, as far as the output allows. */
const struct scoring *scoring_for(const struct output *output, enum loss loss);

/* The log loss, the error rate or the RMSE. */
static inline const struct scoring *scoring_usual(const struct output *output)
{
    return scoring_for(output, output->classes.count ? LOSS_CROSS_ENTROPY : LOSS_SQUARED);
}

static inline double scoring_figure(const struct scoring *scoring, double mean_loss)
{
    return scoring->rooted ? sqrt(mean_loss) : mean_loss;
}

#endif
