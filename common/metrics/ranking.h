/* Rows in the order of one class's scores, and the ROC curve through them. */
#ifndef METRICS_RANKING_H
#define METRICS_RANKING_H

#include "base/sort.h"

#include <stdbool.h>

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
    } aim;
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

#endif
