/* The margins and the diagonal of a confusion matrix, and the measures that follow from them. */
#ifndef METRICS_CONFUSION_H
#define METRICS_CONFUSION_H

#include "metrics/cells.h"

#include <stdbool.h>

/* For sets of labels: each cell's classes that are true, predicted or both. */
struct members {
    struct member {
        uint32_t class;
        bool actual, predicted;
    } *at;
    size_t *ends; /* of each cell's */
};

struct confusion_rules {
    size_t classes;  /* that the cells number; the number `classes` is one that they lack */
    size_t reported; /* the first of them; any other answer is just wrong */
    size_t positive;
    const uint32_t *places; /* of each class in the order of all, rising */
    size_t all_reported;    /* with those that the cells lack */
    bool average_all;       /* the macro means cover all of those */
    bool ordered;           /* the weighted kappas are wanted */
    double beta;
    double zero_division;          /* the value of 0/0 */
    const struct members *members; /* NULL unless a cell stands for two sets of labels */
};

enum prf { PRECISION, RECALL, F_SCORE, PRF };

struct confusion {
    struct confusion_rules rules;
    const struct cells *cells;
    const double *weights; /* of the cells */

    /* Of all rows. A row is correct where its cell's truth and prediction are equal. */
    double n, accuracy, baseline, true_classes;

    /* Of the reported classes. A mean leaves out one that is absent, or whose figure is NaN. */
    double reported, support, balanced_accuracy;
    double macro[PRF], weighted[PRF], micro[PRF];

    /* For sets: the share of wrong pairs of a row and a class, and the mean of the rows' F. */
    double hamming_loss, samples_f;

    /* For single labels: the positive class against the rest. */
    double tp, fp, fn, tn, positives, negatives, called_positive, called_negative;
    double positive[PRF], specificity, npv, fpr, fnr;

    /* For single labels: agreement beyond chance. The last two weight each error by the steps
     * between its classes, or by their square. */
    double kappa, mcc, linear_kappa, quadratic_kappa;

    struct margin {
        double actual, predicted, correct;
    } margins[]; /* [rules.classes + 1] */
};

/* A new analysis of cells that hold class numbers. */
struct confusion *confusion_from(const struct cells *cells, const double *weights,
                                 struct confusion_rules rules);

/* The precision, recall or F of one class. */
double confusion_figure(const struct confusion *confusion, struct margin margin, enum prf which);

#endif
