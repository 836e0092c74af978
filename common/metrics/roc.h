/* The measures of scored rows: one class against the rest, or each class in turn. */
#ifndef METRICS_ROC_H
#define METRICS_ROC_H

#include "metrics/calibration.h"
#include "metrics/ranking.h"

struct roc_rules {
    size_t classes;
    size_t positive; /* or SIZE_MAX */
    struct goal goal;
    size_t top;     /* the highest scores among which the truth is looked for, or 0 */
    double sign;    /* -1 if a lower score means positive, else 1 */
    bool calibrate; /* the scores are probabilities, and their measures are wanted */
    bool pairs;     /* ovo_auc is wanted */
    bool resample;  /* other weights will be tried */
};

struct scored_rows {
    uint32_t *truth;
    double **scores; /* for each class, a column or NULL, which is all 0 */
    double *weights; /* or NULL */
    size_t count;

    struct roc_rules rules;
    struct ranking *rankings; /* for each class that is evaluated */
    struct calibration calibration;
    bool *in_top; /* for each row */
};

/* Sorts the rows, once for all weights. Unless they will be resampled, that uses the scores up. */
void roc_rank(struct scored_rows *rows, struct roc_rules rules);

struct roc {
    const struct scored_rows *rows;
    const double *weights;
    struct calibration calibration;
    double n, classes, top_accuracy, log_loss, brier, ece;

    /* Means over the evaluated classes that occur. Tied scores count a half. */
    double auc, weighted_auc, ovo_auc, average_precision;

    /* Of the positive class, if there is one; and at the point that meets the goal. */
    double positives, negatives, ks, ks_threshold;
    double threshold, called_positive, precision, recall, fpr, cost;

    struct curve curves[]; /* for each class; one that is not evaluated has only its totals */
};

/* A new analysis of ranked rows. */
struct roc *roc_from(const struct scored_rows *rows, const double *weights);

static inline bool roc_evaluates(const struct roc_rules *rules, size_t class)
{
    return rules->positive == SIZE_MAX || rules->positive == class;
}

/* DeLong's variance of a two-class AUC; or, if `other` is not NULL, of its difference from that of
 * the same rows under other scores. */
double roc_auc_variance(const struct roc *roc, const struct roc *other);

#endif
