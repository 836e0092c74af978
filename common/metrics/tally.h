/* The margins and the diagonal of a confusion matrix, and the measures that follow from them. */
#ifndef METRICS_TALLY_H
#define METRICS_TALLY_H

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

struct tally_rules {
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

struct tally {
    struct tally_rules rules;
    const struct cells *cells;
    const double *weights; /* of the cells */

    /* Of all rows. A row is correct where its cell's truth and prediction are equal. */
    double n, accuracy, baseline, true_classes;

    /* Of the reported classes. The means leave out one that does not occur, or whose figure is NaN.
     */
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

/* A new tally of cells that hold class numbers. */
struct tally *tally_from(const struct cells *cells, const double *weights,
                         struct tally_rules rules);

/* The precision, recall or F of one class. */
double tally_figure(const struct tally *tally, struct margin margin, enum prf which);

/* agreement.c: sets the kappas and the MCC, for tally_from. */
void agreement_measure(struct tally *tally);

/* partition.c: how well two partitions agree. Information is in nats. */
struct partition {
    double n, classes, clusters, purity;
    double mi, nmi, homogeneity, completeness; /* nmi is also the V-measure */

    /* These count pairs or shuffles of rows, and are NaN unless every cell is a whole number. */
    bool whole;
    double rand, adjusted_rand, fowlkes_mallows, ami;
};

/* A new analysis. The tally's truth is the classes, and its prediction the clusters; empty ones do
 * not count. The AMI is slow, so it is computed only `with_ami`. */
struct partition *partition_from(const struct tally *tally, bool with_ami);

#endif
