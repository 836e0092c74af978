/* The margins and the diagonal of a confusion matrix, and the measures that follow from them. */
#ifndef METRICS_TALLY_H
#define METRICS_TALLY_H

#include "metrics/cells.h"

#include <stdbool.h>

struct tally_rules {
    size_t classes, positive;
    double beta;
    double zero_division; /* the value of 0/0 */
};

struct tally {
    struct tally_rules rules;
    const struct cells *cells;
    const double *weights; /* of the cells */
    double n, correct;
    bool divided_by_zero; /* in a measure so far */
    struct margin {
        double actual, predicted, correct;
    } classes[];
};

/* A new tally of cells that hold class numbers. */
struct tally *tally_from(const struct cells *cells, const double *weights,
                         struct tally_rules rules);

double tally_class_precision(struct tally *tally, size_t class);
double tally_class_recall(struct tally *tally, size_t class);
double tally_class_f(struct tally *tally, size_t class);

double tally_n(struct tally *tally);
double tally_classes(struct tally *tally);
double tally_accuracy(struct tally *tally);
double tally_baseline(struct tally *tally);
double tally_balanced_accuracy(struct tally *tally);
double tally_kappa(struct tally *tally);
double tally_mcc(struct tally *tally);

/* Means over the classes that occur in the truth or the predictions and whose figure is not NaN. */
double tally_macro_precision(struct tally *tally);
double tally_macro_recall(struct tally *tally);
double tally_macro_f(struct tally *tally);
double tally_weighted_precision(struct tally *tally);
double tally_weighted_recall(struct tally *tally);
double tally_weighted_f(struct tally *tally);

/* The positive class against the rest. */
double tally_tp(struct tally *tally);
double tally_fp(struct tally *tally);
double tally_fn(struct tally *tally);
double tally_tn(struct tally *tally);
double tally_positives(struct tally *tally);
double tally_negatives(struct tally *tally);
double tally_called_positive(struct tally *tally);
double tally_called_negative(struct tally *tally);
double tally_precision(struct tally *tally);
double tally_recall(struct tally *tally);
double tally_specificity(struct tally *tally);
double tally_npv(struct tally *tally);
double tally_fpr(struct tally *tally);
double tally_f(struct tally *tally);

#endif
