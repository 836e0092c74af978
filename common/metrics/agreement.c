#include "metrics/tally.h"

#include <math.h>

/* Between two reported classes, their steps apart, to the power; else as far as can be. */
static double distance(const struct tally *tally, size_t a, size_t b, int power)
{
    const struct tally_rules *rules = &tally->rules;
    double steps = fmax((double)rules->all_reported - 1, 1);
    if (a == b || (a < rules->reported && b < rules->reported))
        steps = fabs((double)rules->places[a] - rules->places[b]);
    return power == 1 ? steps : steps * steps;
}

/* The rows in the classes so far: sums of their distances from the present class, to the powers 0,
 * 1 and 2. */
struct behind {
    double sums[3];
};

static void step_on(struct behind *behind, double steps)
{
    behind->sums[2] += steps * (2 * behind->sums[1] + steps * behind->sums[0]);
    behind->sums[1] += steps * behind->sums[0];
}

/* The sum over all pairs of classes of actual[a] * predicted[b] * distance(a, b), in one sweep. */
static double chance_distance(const struct tally *tally, int power)
{
    const struct tally_rules *rules = &tally->rules;
    struct behind actual = {0}, predicted = {0};
    double sum = 0;
    for (size_t i = 0; i < rules->classes; i++) {
        struct margin margin = tally->margins[i];
        if (i < rules->reported) {
            step_on(&actual, i ? distance(tally, i - 1, i, 1) : 0);
            step_on(&predicted, i ? distance(tally, i - 1, i, 1) : 0);
            sum += margin.actual * predicted.sums[power] + margin.predicted * actual.sums[power];
        } else if (i > 0) {
            sum += distance(tally, 0, i, power) *
                   (margin.actual * predicted.sums[0] + margin.predicted * actual.sums[0]);
        }
        actual.sums[0] += margin.actual;
        predicted.sums[0] += margin.predicted;
    }
    return sum;
}

static double weighted_kappa(const struct tally *tally, int power)
{
    double observed = 0, chance = chance_distance(tally, power);
    for (size_t i = 0; i < tally->cells->count; i++)
        observed += tally->weights[i] * distance(tally, tally->cells->at[i].truth,
                                                 tally->cells->at[i].prediction, power);
    return chance > 0 ? 1 - tally->n * observed / chance : NAN;
}

/* Each sum is n squared times a share: the agreement beyond chance, the errors by chance, and the
 * pairs of rows that differ in the truth or in the prediction. */
void agreement_measure(struct tally *tally)
{
    double n = tally->n, covariance = 0, chance_errors = 0, actual = 0, predicted = 0;
    for (size_t i = 0; i < tally->rules.classes; i++) {
        struct margin margin = tally->margins[i];
        double fp = margin.predicted - margin.correct, fn = margin.actual - margin.correct;
        covariance += margin.correct * (n - margin.actual - fp) - fp * fn;
        chance_errors += margin.actual * (n - margin.predicted);
        actual += margin.actual * (n - margin.actual);
        predicted += margin.predicted * (n - margin.predicted);
    }
    tally->kappa = chance_errors > 0 ? covariance / chance_errors : NAN;
    tally->mcc = actual > 0 && predicted > 0 ? covariance / sqrt(actual * predicted) : 0;
    tally->linear_kappa = tally->rules.ordered ? weighted_kappa(tally, 1) : NAN;
    tally->quadratic_kappa = tally->rules.ordered ? weighted_kappa(tally, 2) : NAN;
}
