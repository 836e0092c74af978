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
    double n;
    struct calibration calibration;
    struct curve curves[]; /* for each class; one that is not evaluated has only its totals */
};

/* A new analysis of ranked rows. */
struct roc *roc_from(const struct scored_rows *rows, const double *weights);

static inline bool roc_evaluates(const struct roc_rules *rules, size_t class)
{
    return rules->positive == SIZE_MAX || rules->positive == class;
}

double roc_n(const struct roc *roc);
double roc_classes(const struct roc *roc);

/* Means over the evaluated classes that occur. Tied scores count a half. */
double roc_auc(const struct roc *roc);
double roc_weighted_auc(const struct roc *roc);
double roc_ovo_auc(const struct roc *roc);
double roc_average_precision(const struct roc *roc);

/* Of the positive class. */
double roc_positives(const struct roc *roc);
double roc_negatives(const struct roc *roc);
double roc_ks(const struct roc *roc);
double roc_ks_threshold(const struct roc *roc);

/* At the point that meets the goal. */
double roc_threshold(const struct roc *roc);
double roc_called_positive(const struct roc *roc);
double roc_precision(const struct roc *roc);
double roc_recall(const struct roc *roc);
double roc_fpr(const struct roc *roc);

double roc_top_accuracy(const struct roc *roc);

double roc_log_loss(const struct roc *roc);
double roc_brier(const struct roc *roc);
double roc_ece(const struct roc *roc);

/* DeLong's variance of a two-class AUC; or, if `other` is not NULL, of its difference from that of
 * the same rows under other scores. */
double roc_auc_variance(const struct roc *roc, const struct roc *other);

#endif
