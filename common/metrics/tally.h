/* The margins and the diagonal of a confusion matrix, and the measures that follow from them. */
#ifndef METRICS_TALLY_H
#define METRICS_TALLY_H

#include "metrics/cells.h"

#include <stdbool.h>

struct tally_rules {
    size_t classes;  /* that the cells number; the number `classes` is one that they lack */
    size_t reported; /* the first of them; any other answer is just wrong */
    size_t positive;
    const uint32_t *places; /* of each class in the order of all, rising */
    size_t all_reported;    /* with those that the cells lack */
    bool average_all;       /* the macro means cover all of those */
    double beta;
    double zero_division; /* the value of 0/0 */
};

struct tally {
    struct tally_rules rules;
    const struct cells *cells;
    const double *weights; /* of the cells */
    double n, correct;
    double sample_f;      /* for sets: the sum of the rows' F, but for those of 0/0 */
    double empty;         /* the weight of those */
    bool divided_by_zero; /* in a measure so far */
    struct margin {
        double actual, predicted, correct;
    } classes[];
};

/* A new tally of cells that hold class numbers. */
struct tally *tally_from(const struct cells *cells, const double *weights,
                         struct tally_rules rules);

/* For sets of labels: each cell's classes that are true, predicted or both. */
struct members {
    struct member {
        uint32_t class;
        bool actual, predicted;
    } *at;
    size_t *ends; /* of each cell's */
};

/* A row is correct where its cell's truth and prediction are equal. */
struct tally *tally_from_sets(const struct cells *cells, const struct members *members,
                              const double *weights, struct tally_rules rules);

/* part / whole, by the rule for 0/0. */
double tally_ratio(struct tally *tally, double part, double whole);

double tally_class_precision(struct tally *tally, size_t class);
double tally_class_recall(struct tally *tally, size_t class);
double tally_class_f(struct tally *tally, size_t class);

double tally_n(struct tally *tally);
double tally_classes(struct tally *tally);
double tally_accuracy(struct tally *tally);
double tally_baseline(struct tally *tally);
double tally_balanced_accuracy(struct tally *tally);

/* The true rows of the reported classes. */
double tally_support(struct tally *tally);

/* Means over the reported classes that occur and whose figure is not NaN. */
double tally_macro_precision(struct tally *tally);
double tally_macro_recall(struct tally *tally);
double tally_macro_f(struct tally *tally);
double tally_weighted_precision(struct tally *tally);
double tally_weighted_recall(struct tally *tally);
double tally_weighted_f(struct tally *tally);

/* From the sums over the reported classes. */
double tally_micro_precision(struct tally *tally);
double tally_micro_recall(struct tally *tally);
double tally_micro_f(struct tally *tally);

/* For sets: the share of wrong pairs of a row and a class, and the mean of the rows' F. */
double tally_hamming_loss(struct tally *tally);
double tally_samples_f(struct tally *tally);

/* agreement.c. Agreement beyond chance, over all rows. */
double agreement_kappa(struct tally *tally);
double agreement_mcc(struct tally *tally);

/* Cohen's kappa with each error weighted by the steps between its classes, or by their square. */
double agreement_linear_kappa(struct tally *tally);
double agreement_quadratic_kappa(struct tally *tally);

/* binary.c. The measures of the positive class against the rest. An answer that is neither reported
 * nor ever true is no true negative, and no false positive either. */
double binary_tp(struct tally *tally);
double binary_fp(struct tally *tally);
double binary_fn(struct tally *tally);
double binary_tn(struct tally *tally);
double binary_positives(struct tally *tally);
double binary_negatives(struct tally *tally);
double binary_called_positive(struct tally *tally);
double binary_called_negative(struct tally *tally);
double binary_precision(struct tally *tally);
double binary_recall(struct tally *tally);
double binary_specificity(struct tally *tally);
double binary_npv(struct tally *tally);
double binary_fpr(struct tally *tally);
double binary_fnr(struct tally *tally);
double binary_f(struct tally *tally);

/* partition.c. How well two partitions agree. The tally's truth is the classes, and its prediction
 * the clusters; empty ones do not count. Information is in nats. */
double partition_classes(struct tally *tally);
double partition_clusters(struct tally *tally);
double partition_purity(struct tally *tally);

double partition_mi(struct tally *tally);
double partition_nmi(struct tally *tally); /* which is also the V-measure */
double partition_homogeneity(struct tally *tally);
double partition_completeness(struct tally *tally);

/* These count pairs or shuffles of rows, and are NaN unless every cell is a whole number. */
bool partition_is_whole(const struct tally *tally);
double partition_rand(struct tally *tally);
double partition_adjusted_rand(struct tally *tally);
double partition_fowlkes_mallows(struct tally *tally);
double partition_ami(struct tally *tally);

#endif
