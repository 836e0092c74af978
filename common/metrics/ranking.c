#include "metrics/ranking.h"

#include "base/memory.h"

#include <math.h>

/* A figure that misses its goal by no more than rounding has met it. */
#define SLACK 1e-14

struct ranking ranking_from(double *scores, uint32_t *truth, size_t count, uint32_t positive,
                            bool brief)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t key = sort_key(scores[i]);
        memcpy(&scores[i], &key, sizeof key);
    }
    struct ranking ranking = {.keys = (void *)scores,
                              .tags = truth,
                              .truth = brief ? NULL : truth,
                              .count = count,
                              .positive = positive};
    if (brief)
        sort_tagged(ranking.keys, ranking.tags, count);
    else
        ranking.tags = sort_order(ranking.keys, count);
    return ranking;
}

static uint32_t class_at(const struct ranking *ranking, size_t place)
{
    return ranking->truth ? ranking->truth[ranking->tags[place]] : ranking->tags[place];
}

static double weight_at(const struct ranking *ranking, const double *weights, size_t place)
{
    return weights ? weights[ranking->tags[place]] : 1;
}

struct point ranking_start(const struct ranking *ranking)
{
    return (struct point){.threshold = INFINITY, .below = ranking->count};
}

static ALWAYS_INLINE bool next(const struct ranking *ranking, const double *weights,
                               struct point *point)
{
    if (!point->below)
        return false;
    uint64_t key = ranking->keys[point->below - 1];
    do {
        double weight = weight_at(ranking, weights, --point->below);
        uint64_t positive = class_at(ranking, point->below) == ranking->positive;
        point->tp += bits_to_double(bits_of(weight) & (0 - positive));
        point->fp += bits_to_double(bits_of(weight) & (positive - 1));
    } while (point->below && ranking->keys[point->below - 1] == key);
    point->threshold = sort_value(key);
    return true;
}

bool ranking_next(const struct ranking *ranking, const double *weights, struct point *point)
{
    return next(ranking, weights, point);
}

/* From 0 to 1. */
static double loss(const struct curve *curve, struct point point, struct goal goal)
{
    if (goal.aim == GOAL_BEST_F1)
        return 1 - 2 * point.tp / (point.tp + point.fp + curve->positives);
    return (goal.fp_cost * point.fp + goal.fn_cost * (curve->positives - point.tp)) /
           (goal.fp_cost * curve->negatives + goal.fn_cost * curve->positives);
}

static bool is_better(const struct curve *curve, struct point point, struct goal goal)
{
    bool first = isnan(curve->chosen.threshold), more = first || point.tp > curve->chosen.tp;
    switch (goal.aim) {
    case GOAL_MIN_RECALL:
        return first && point.tp >= (goal.bound - SLACK) * curve->positives;
    case GOAL_MIN_PRECISION:
        return more && point.tp >= (goal.bound - SLACK) * (point.tp + point.fp);
    case GOAL_MAX_FPR:
        return more && point.fp <= (goal.bound + SLACK) * curve->negatives;
    default:
        return loss(curve, point, goal) < loss(curve, curve->chosen, goal) - SLACK;
    }
}

static ALWAYS_INLINE struct curve trace(const struct ranking *ranking, const double *weights,
                                        double positives, double negatives, struct goal goal)
{
    struct curve curve = {.positives = positives,
                          .negatives = negatives,
                          .auc = NAN,
                          .average_precision = NAN,
                          .ks = NAN,
                          .ks_threshold = NAN,
                          .chosen = {.threshold = NAN, .tp = NAN, .fp = NAN}};
    if (positives == 0 || negatives == 0)
        return curve;
    struct point point = ranking_start(ranking), last = point;
    double area = 0, precisions = 0, widest = 0, dust = positives * negatives * 0x1p-52;
    size_t widest_at = point.below;
    if (goal.aim >= GOAL_MAX_FPR) /* calling no row positive may meet it */
        curve.chosen = point;
    for (; next(ranking, weights, &point); last = point) {
        if (point.tp + point.fp == 0)
            continue;
        double gap = point.tp * negatives - point.fp * positives;
        area += (point.fp - last.fp) * (point.tp + last.tp);
        precisions += (point.tp - last.tp) * point.tp / (point.tp + point.fp);
        size_t wider = 0 - (size_t)(gap > widest + dust); /* a branch would be hard to predict */
        widest_at ^= (widest_at ^ point.below) & wider;
        widest = MAX(gap, widest);
        if (goal.aim != GOAL_NONE && is_better(&curve, point, goal))
            curve.chosen = point;
    }
    curve.auc = area / (2 * point.tp * point.fp);
    curve.average_precision = precisions / point.tp;
    curve.ks = widest / (positives * negatives);
    curve.ks_threshold =
        widest_at < ranking->count ? sort_value(ranking->keys[widest_at]) : INFINITY;
    return curve;
}

/* The usual case gets a loop of its own. */
struct curve ranking_curve(const struct ranking *ranking, const double *weights, double positives,
                           double negatives, struct goal goal)
{
    if (!weights && !ranking->truth && goal.aim == GOAL_NONE)
        return trace(ranking, NULL, positives, negatives, (struct goal){GOAL_NONE});
    return trace(ranking, weights, positives, negatives, goal);
}

void ranking_add_wins(const struct ranking *ranking, const double *weights, double *wins)
{
    struct point point = ranking_start(ranking);
    for (struct point last = point; next(ranking, weights, &point); last = point)
        for (size_t i = point.below; i < last.below; i++)
            wins[class_at(ranking, i)] += weight_at(ranking, weights, i) * (point.tp + last.tp) / 2;
}

void ranking_add_placements(const struct ranking *ranking, const double *weights,
                            const struct curve *curve, double *placements)
{
    struct point point = ranking_start(ranking);
    for (struct point last = point; next(ranking, weights, &point); last = point)
        for (size_t i = point.below; i < last.below; i++)
            placements[ranking->tags[i]] += class_at(ranking, i) == ranking->positive
                                                ? 1 - (point.fp + last.fp) / 2 / curve->negatives
                                                : (point.tp + last.tp) / 2 / curve->positives;
}
