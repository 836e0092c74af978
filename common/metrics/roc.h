/* The measures of scored rows: one class against the rest, or each class in turn. */
#ifndef METRICS_ROC_H
#define METRICS_ROC_H

#include "base/sort.h"

#include <stdbool.h>

/* ranking.c. Rows in the order of one class's scores, and the ROC curve through them. */
struct ranking {
    uint64_t *keys;        /* the scores, rising */
    uint32_t *tags;        /* the row of each; or its true class, if `truth` is NULL */
    const uint32_t *truth; /* of each row */
    size_t count;
    uint32_t positive;
};

/* Takes the scores over. With `brief` it takes the truth too, and forgets which row is which: then
 * the rows can have no weights. */
struct ranking ranking_from(double *scores, uint32_t *truth, size_t count, uint32_t positive,
                            bool brief);

/* A point of the curve: the rows whose score is at least the threshold. */
struct point {
    double threshold, tp, fp;
    size_t below; /* the other rows */
};

/* The point above every score. */
struct point ranking_start(const struct ranking *ranking);

/* Moves on to the next distinct score, if there is one. Here and below, NULL weights are 1. */
bool ranking_next(const struct ranking *ranking, const double *weights, struct point *point);

/* What an operating point must achieve. Of points that do equally well, it is the highest. */
struct goal {
    enum {
        GOAL_NONE,
        GOAL_MIN_RECALL,
        GOAL_MIN_PRECISION,
        GOAL_MAX_FPR,
        GOAL_BEST_F1,
        GOAL_MIN_COST
    } kind;
    double bound;
    double fp_cost, fn_cost; /* the larger one is 1 */
    double cost_unit;        /* what that stands for */
};

/* The figures are NaN unless there are positives and negatives, and `chosen` also if no point
 * meets the goal. */
struct curve {
    double positives, negatives;
    double auc, average_precision, ks, ks_threshold;
    struct point chosen;
};

struct curve ranking_curve(const struct ranking *ranking, const double *weights, double positives,
                           double negatives, struct goal goal);

/* Adds to wins[c] the weight of the pairs in which a positive outscores a row of class c. */
void ranking_add_wins(const struct ranking *ranking, const double *weights, double *wins);

/* Adds to each row's placement the share of the other class that it is rightly ranked against. */
void ranking_add_placements(const struct ranking *ranking, const double *weights,
                            const struct curve *curve, double *placements);

enum { CALIBRATION_BINS = 10 };

/* How good the scores are as probabilities: weighted sums. */
struct calibration {
    double n, log_loss, brier;
    struct bin {
        double n, predicted, observed;
    } bins[CALIBRATION_BINS];
};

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

/* calibration.c. NULL weights are 1. */
struct calibration calibration_from(const struct scored_rows *rows, const double *weights);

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
