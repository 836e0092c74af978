#include "metrics/tally.h"

#include "base/memory.h"

#include <math.h>

typedef double class_figure(struct tally *tally, size_t class);

struct tally *tally_from(const struct cells *cells, const double *weights, struct tally_rules rules)
{
    struct tally *tally = allocate(1, sizeof *tally + rules.classes * sizeof *tally->classes);
    *tally = (struct tally){.rules = rules, .cells = cells, .weights = weights};
    for (size_t i = 0; i < cells->count; i++) {
        struct cell cell = cells->at[i];
        double correct = cell.truth == cell.prediction ? weights[i] : 0;
        tally->classes[cell.truth].actual += weights[i];
        tally->classes[cell.prediction].predicted += weights[i];
        tally->classes[cell.truth].correct += correct;
        tally->correct += correct;
        tally->n += weights[i];
    }
    return tally;
}

static double ratio(struct tally *tally, double part, double whole)
{
    tally->divided_by_zero |= whole == 0;
    return whole == 0 ? tally->rules.zero_division : part / whole;
}

double tally_class_precision(struct tally *tally, size_t class)
{
    return ratio(tally, tally->classes[class].correct, tally->classes[class].predicted);
}

double tally_class_recall(struct tally *tally, size_t class)
{
    return ratio(tally, tally->classes[class].correct, tally->classes[class].actual);
}

double tally_class_f(struct tally *tally, size_t class)
{
    struct margin margin = tally->classes[class];
    double square = tally->rules.beta * tally->rules.beta;
    return ratio(tally, (1 + square) * margin.correct, square * margin.actual + margin.predicted);
}

double tally_n(struct tally *tally)
{
    return tally->n;
}

double tally_classes(struct tally *tally)
{
    return (double)tally->rules.classes;
}

double tally_accuracy(struct tally *tally)
{
    return tally->correct / tally->n;
}

double tally_baseline(struct tally *tally)
{
    double largest = 0;
    for (size_t i = 0; i < tally->rules.classes; i++)
        largest = fmax(largest, tally->classes[i].actual);
    return largest / tally->n;
}

enum averaging { IN_EITHER, IN_TRUTH, BY_SUPPORT };

static double average(struct tally *tally, class_figure *figure, enum averaging averaging)
{
    double sum = 0, total = 0;
    for (size_t i = 0; i < tally->rules.classes; i++) {
        struct margin margin = tally->classes[i];
        if (margin.actual == 0 && (averaging != IN_EITHER || margin.predicted == 0))
            continue;
        double value = figure(tally, i), weight = averaging == BY_SUPPORT ? margin.actual : 1;
        sum += isnan(value) ? 0 : weight * value;
        total += isnan(value) ? 0 : weight;
    }
    return sum / total;
}

double tally_balanced_accuracy(struct tally *tally)
{
    return average(tally, tally_class_recall, IN_TRUTH);
}

/* n squared times the agreement beyond chance. */
static double covariance(const struct tally *tally)
{
    double sum = 0;
    for (size_t i = 0; i < tally->rules.classes; i++) {
        struct margin margin = tally->classes[i];
        double fp = margin.predicted - margin.correct, fn = margin.actual - margin.correct;
        sum += margin.correct * (tally->n - margin.actual - fp) - fp * fn;
    }
    return sum;
}

double tally_kappa(struct tally *tally)
{
    double chance_errors = 0;
    for (size_t i = 0; i < tally->rules.classes; i++)
        chance_errors += tally->classes[i].actual * (tally->n - tally->classes[i].predicted);
    return chance_errors > 0 ? covariance(tally) / chance_errors : NAN;
}

double tally_mcc(struct tally *tally)
{
    double actual = 0, predicted = 0;
    for (size_t i = 0; i < tally->rules.classes; i++) {
        actual += tally->classes[i].actual * (tally->n - tally->classes[i].actual);
        predicted += tally->classes[i].predicted * (tally->n - tally->classes[i].predicted);
    }
    return actual > 0 && predicted > 0 ? covariance(tally) / sqrt(actual * predicted) : 0;
}

double tally_macro_precision(struct tally *tally)
{
    return average(tally, tally_class_precision, IN_EITHER);
}

double tally_macro_recall(struct tally *tally)
{
    return average(tally, tally_class_recall, IN_EITHER);
}

double tally_macro_f(struct tally *tally)
{
    return average(tally, tally_class_f, IN_EITHER);
}

double tally_weighted_precision(struct tally *tally)
{
    return average(tally, tally_class_precision, BY_SUPPORT);
}

double tally_weighted_recall(struct tally *tally)
{
    return average(tally, tally_class_recall, BY_SUPPORT);
}

double tally_weighted_f(struct tally *tally)
{
    return average(tally, tally_class_f, BY_SUPPORT);
}

/* Summed from the cells: a difference of fractional weights would leave dust where 0 belongs. */
static double quadrant(const struct tally *tally, bool actual, bool predicted)
{
    double sum = 0;
    for (size_t i = 0; i < tally->cells->count; i++)
        if ((tally->cells->at[i].truth == tally->rules.positive) == actual &&
            (tally->cells->at[i].prediction == tally->rules.positive) == predicted)
            sum += tally->weights[i];
    return sum;
}

double tally_tp(struct tally *tally)
{
    return quadrant(tally, true, true);
}

double tally_fp(struct tally *tally)
{
    return quadrant(tally, false, true);
}

double tally_fn(struct tally *tally)
{
    return quadrant(tally, true, false);
}

double tally_tn(struct tally *tally)
{
    return quadrant(tally, false, false);
}

double tally_positives(struct tally *tally)
{
    return tally->classes[tally->rules.positive].actual;
}

double tally_negatives(struct tally *tally)
{
    return tally_tn(tally) + tally_fp(tally);
}

double tally_called_positive(struct tally *tally)
{
    return tally->classes[tally->rules.positive].predicted;
}

double tally_called_negative(struct tally *tally)
{
    return tally_tn(tally) + tally_fn(tally);
}

double tally_precision(struct tally *tally)
{
    return tally_class_precision(tally, tally->rules.positive);
}

double tally_recall(struct tally *tally)
{
    return tally_class_recall(tally, tally->rules.positive);
}

double tally_specificity(struct tally *tally)
{
    return ratio(tally, tally_tn(tally), tally_negatives(tally));
}

double tally_npv(struct tally *tally)
{
    return ratio(tally, tally_tn(tally), tally_called_negative(tally));
}

double tally_fpr(struct tally *tally)
{
    return ratio(tally, tally_fp(tally), tally_negatives(tally));
}

double tally_f(struct tally *tally)
{
    return tally_class_f(tally, tally->rules.positive);
}
