#include "metrics/confusion.h"

#include "base/memory.h"

#include <math.h>

static double ratio(const struct confusion *confusion, double part, double whole)
{
    return whole == 0 ? confusion->rules.zero_division : part / whole;
}

double confusion_figure(const struct confusion *confusion, struct margin margin, enum prf which)
{
    double square = confusion->rules.beta * confusion->rules.beta;
    if (which == F_SCORE)
        return ratio(confusion, (1 + square) * margin.correct,
                     square * margin.actual + margin.predicted);
    return ratio(confusion, margin.correct, which == PRECISION ? margin.predicted : margin.actual);
}

/* A weighted mean that leaves NaN out. */
struct mean {
    double sum, weight;
};

static void add_to_mean(struct mean *mean, double value, double weight)
{
    if (isnan(value))
        return;
    mean->sum += weight * value;
    mean->weight += weight;
}

static void count_labels(struct confusion *confusion)
{
    for (size_t i = 0; i < confusion->cells->count; i++) {
        struct cell cell = confusion->cells->at[i];
        double weight = confusion->weights[i];
        confusion->margins[cell.truth].actual += weight;
        confusion->margins[cell.prediction].predicted += weight;
        confusion->margins[cell.truth].correct += cell.truth == cell.prediction ? weight : 0;
    }
}

static void add_member(struct margin *margin, struct member member, double weight)
{
    margin->actual += member.actual ? weight : 0;
    margin->predicted += member.predicted ? weight : 0;
    margin->correct += member.actual && member.predicted ? weight : 0;
}

static void count_sets(struct confusion *confusion)
{
    const struct members *members = confusion->rules.members;
    struct mean f = {0};
    for (size_t i = 0, at = 0; i < confusion->cells->count; i++) {
        struct margin row = {0};
        for (; at < members->ends[i]; at++) {
            struct member member = members->at[at];
            add_member(&confusion->margins[member.class], member, confusion->weights[i]);
            add_member(&row, member, member.class < confusion->rules.reported);
        }
        bool answered = confusion->cells->at[i].prediction != CELL_NO_ANSWER;
        add_to_mean(&f, answered ? confusion_figure(confusion, row, F_SCORE) : 0,
                    confusion->weights[i]);
    }
    confusion->samples_f = f.sum / f.weight;
}

static void measure_rows(struct confusion *confusion)
{
    double correct = 0, commonest = 0;
    for (size_t i = 0; i < confusion->cells->count; i++) {
        struct cell cell = confusion->cells->at[i];
        correct += cell.truth == cell.prediction ? confusion->weights[i] : 0;
        confusion->n += confusion->weights[i];
    }
    for (size_t i = 0; i < confusion->rules.classes; i++) {
        commonest = MAX(commonest, confusion->margins[i].actual);
        confusion->true_classes += confusion->margins[i].actual > 0;
    }
    confusion->accuracy = correct / confusion->n;
    confusion->baseline = commonest / confusion->n;
}

static void average(struct confusion *confusion, enum prf which)
{
    struct mean macro = {0}, weighted = {0}, balanced = {0};
    double absent = confusion->reported;
    for (size_t i = 0; i < confusion->rules.reported; i++) {
        struct margin margin = confusion->margins[i];
        if (margin.actual == 0 && margin.predicted == 0)
            continue;
        double value = confusion_figure(confusion, margin, which);
        add_to_mean(&macro, value, 1);
        add_to_mean(&weighted, value, margin.actual);
        add_to_mean(&balanced, value, margin.actual > 0);
        absent--;
    }
    if (confusion->rules.average_all)
        add_to_mean(&macro, confusion->rules.zero_division, absent);
    confusion->macro[which] = macro.sum / macro.weight;
    confusion->weighted[which] = weighted.sum / weighted.weight;
    if (which == RECALL)
        confusion->balanced_accuracy = balanced.sum / balanced.weight;
}

static void measure_classes(struct confusion *confusion)
{
    struct margin sums = {0};
    double wrong = 0;
    for (size_t i = 0; i < confusion->rules.reported; i++) {
        struct margin margin = confusion->margins[i];
        sums.actual += margin.actual;
        sums.predicted += margin.predicted;
        sums.correct += margin.correct;
        wrong += (margin.actual - margin.correct) + (margin.predicted - margin.correct);
    }
    confusion->reported = (double)confusion->rules.all_reported;
    confusion->support = sums.actual;
    confusion->hamming_loss = wrong / (confusion->n * confusion->reported);
    for (enum prf which = PRECISION; which < PRF; which++) {
        average(confusion, which);
        confusion->micro[which] = confusion_figure(confusion, sums, which);
        confusion->positive[which] =
            confusion_figure(confusion, confusion->margins[confusion->rules.positive], which);
    }
}

/* Sums the cells, since a difference of fractional weights would leave dust where 0 belongs. An
 * answer that is neither reported nor ever true counts as no true negative or false positive. */
static void measure_positive(struct confusion *confusion)
{
    size_t positive = confusion->rules.positive;
    for (size_t i = 0; i < confusion->cells->count; i++) {
        struct cell cell = confusion->cells->at[i];
        double weight = confusion->weights[i];
        if (cell.truth == positive) {
            confusion->fn += cell.prediction == positive ? 0 : weight;
            continue;
        }
        confusion->negatives += weight;
        if (cell.prediction == positive)
            confusion->fp += weight;
        else if (cell.prediction < confusion->rules.reported ||
                 confusion->margins[cell.prediction].actual > 0)
            confusion->tn += weight;
    }
    confusion->tp = confusion->margins[positive].correct;
    confusion->positives = confusion->margins[positive].actual;
    confusion->called_positive = confusion->margins[positive].predicted;
    confusion->called_negative = confusion->tn + confusion->fn;
    confusion->specificity = ratio(confusion, confusion->tn, confusion->negatives);
    confusion->npv = ratio(confusion, confusion->tn, confusion->called_negative);
    confusion->fpr = ratio(confusion, confusion->fp, confusion->negatives);
    confusion->fnr = ratio(confusion, confusion->fn, confusion->positives);
}

/* Between two reported classes, their steps apart, to the power; else as far as can be. */
static double distance(const struct confusion *confusion, size_t a, size_t b, int power)
{
    const struct confusion_rules *rules = &confusion->rules;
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
static double chance_distance(const struct confusion *confusion, int power)
{
    const struct confusion_rules *rules = &confusion->rules;
    struct behind actual = {0}, predicted = {0};
    double sum = 0;
    for (size_t i = 0; i < rules->classes; i++) {
        struct margin margin = confusion->margins[i];
        if (i < rules->reported) {
            step_on(&actual, i ? distance(confusion, i - 1, i, 1) : 0);
            step_on(&predicted, i ? distance(confusion, i - 1, i, 1) : 0);
            sum += margin.actual * predicted.sums[power] + margin.predicted * actual.sums[power];
        } else if (i > 0) {
            sum += distance(confusion, 0, i, power) *
                   (margin.actual * predicted.sums[0] + margin.predicted * actual.sums[0]);
        }
        actual.sums[0] += margin.actual;
        predicted.sums[0] += margin.predicted;
    }
    return sum;
}

static double weighted_kappa(const struct confusion *confusion, int power)
{
    double observed = 0, chance = chance_distance(confusion, power);
    for (size_t i = 0; i < confusion->cells->count; i++)
        observed += confusion->weights[i] * distance(confusion, confusion->cells->at[i].truth,
                                                     confusion->cells->at[i].prediction, power);
    return chance > 0 ? 1 - confusion->n * observed / chance : NAN;
}

/* Each sum is n squared times a share: the agreement beyond chance, the errors by chance, and the
 * pairs of rows that differ in the truth or in the prediction. */
static void measure_agreement(struct confusion *confusion)
{
    double n = confusion->n, covariance = 0, chance_errors = 0, actual = 0, predicted = 0;
    for (size_t i = 0; i < confusion->rules.classes; i++) {
        struct margin margin = confusion->margins[i];
        double fp = margin.predicted - margin.correct, fn = margin.actual - margin.correct;
        covariance += margin.correct * (n - margin.actual - fp) - fp * fn;
        chance_errors += margin.actual * (n - margin.predicted);
        actual += margin.actual * (n - margin.actual);
        predicted += margin.predicted * (n - margin.predicted);
    }
    confusion->kappa = chance_errors > 0 ? covariance / chance_errors : NAN;
    confusion->mcc = actual > 0 && predicted > 0 ? covariance / sqrt(actual * predicted) : 0;
    confusion->linear_kappa = confusion->rules.ordered ? weighted_kappa(confusion, 1) : NAN;
    confusion->quadratic_kappa = confusion->rules.ordered ? weighted_kappa(confusion, 2) : NAN;
}

struct confusion *confusion_from(const struct cells *cells, const double *weights,
                                 struct confusion_rules rules)
{
    struct confusion *confusion =
        allocate(1, sizeof *confusion + (rules.classes + 1) * sizeof *confusion->margins);
    *confusion = (struct confusion){.rules = rules, .cells = cells, .weights = weights};
    (rules.members ? count_sets : count_labels)(confusion);
    measure_rows(confusion);
    measure_classes(confusion);
    if (!rules.members) {
        measure_positive(confusion);
        measure_agreement(confusion);
    }
    return confusion;
}
