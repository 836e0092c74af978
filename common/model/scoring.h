/* The ways to judge a result, which is a prediction followed by a score for each class. The
 * prediction is a number or a class's id. */
#ifndef MODEL_SCORING_H
#define MODEL_SCORING_H

#include "feature/vocabulary.h"
#include "simd/backward.h"

/* The figure is the mean of the rows' losses, or the root of that mean. */
struct scoring {
    const char *name;
    bool rooted;

    /* `spread` is the target's standard deviation, which only some losses need. */
    double (*loss)(const double *result, double truth, const struct vocabulary *classes,
                   double spread);
};

/* By the loss of training. For classes they need probabilities. */
extern const struct scoring scorings[LOSS_GAMMA];

/* Of power 1.5, which lies between the Poisson and the gamma deviance. The mean minimises it. */
extern const struct scoring tweedie_deviance;

/* The share of wrong classes. */
extern const struct scoring error_rate;

/* The truth less the result: of a number, or of the probability of the class in this place. */
static inline double scoring_error(const double *result, double truth,
                                   const struct vocabulary *classes, size_t place)
{
    return classes->count ? (truth == (double)classes->ids[place]) - result[1 + place]
                          : truth - *result;
}

static inline double scoring_figure(const struct scoring *scoring, double mean_loss)
{
    return scoring->rooted ? sqrt(mean_loss) : mean_loss;
}

#endif
