#include "metrics/ranking.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>

/* A figure that misses its goal by no more than rounding has met it. */
#define SLACK 1e-14

/* A long ranking is shared among the threads, always in the same number of parts. */
enum { LONG_RANKING = 1 << 18, PARTS = 8 };

static size_t count_parts(const struct ranking *ranking)
{
    return ranking->count >= LONG_RANKING ? PARTS : 1;
}

/* The keys still hold the scores. */
static void make_keys(void *context, size_t part)
{
    const struct ranking ranking = *(const struct ranking *)context;
    size_t parts = count_parts(&ranking), end = ranking.count * (part + 1) / parts;
    for (size_t i = ranking.count * part / parts; i < end; i++) {
        double score;
        memcpy(&score, &ranking.keys[i], sizeof score);
        memcpy(&ranking.keys[i], &(uint64_t){sort_key(score)}, sizeof score);
    }
}

struct ranking ranking_from(double *scores, uint32_t *truth, size_t count, uint32_t positive,
                            bool brief)
{
    struct ranking ranking = {.keys = (void *)scores,
                              .tags = truth,
                              .truth = brief ? NULL : truth,
                              .count = count,
                              .positive = positive};
    pool_run(make_keys, &ranking, count_parts(&ranking));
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

/* The curve from one point down to a later one, and what it adds up to there. */
struct stretch {
    struct point start;
    size_t end; /* the rows below its last point */
    double area, precisions, widest;
    size_t widest_at;
};

struct tracing {
    const struct ranking *ranking;
    struct curve curve;
    struct stretch stretches[PARTS];
};

/* A gap must grow by more than this, which is only rounding. */
static double dust_of(const struct curve *curve)
{
    return curve->positives * curve->negatives * 0x1p-52;
}

/* Returns its last point. */
static ALWAYS_INLINE struct point trace(const struct ranking *ranking, const double *weights,
                                        struct curve *curve, struct stretch *stretch,
                                        struct goal goal)
{
    struct stretch s = *stretch;
    struct point point = s.start;
    double positives = curve->positives, negatives = curve->negatives, dust = dust_of(curve);
    for (struct point last = point; point.below > s.end && next(ranking, weights, &point);
         last = point) {
        if (weights && point.tp + point.fp == 0)
            continue;
        double gap = point.tp * negatives - point.fp * positives;
        s.area += (point.fp - last.fp) * (point.tp + last.tp);
        s.precisions += (point.tp - last.tp) * point.tp / (point.tp + point.fp);
        size_t wider = 0 - (size_t)(gap > s.widest + dust); /* a branch would be hard to predict */
        s.widest_at ^= (s.widest_at ^ point.below) & wider;
        s.widest = MAX(gap, s.widest);
        if (goal.aim != GOAL_NONE && is_better(curve, point, goal))
            curve->chosen = point;
    }
    *stretch = s;
    return point;
}

/* It leaves the count in the stretch's start, until trace_in_parts has read it. */
static void count_positives(void *context, size_t part)
{
    struct tracing *tracing = context;
    struct stretch *stretch = &tracing->stretches[part];
    const struct ranking *ranking = tracing->ranking;
    size_t count = 0;
    for (size_t i = stretch->end; i < stretch->start.below; i++)
        count += ranking->tags[i] == ranking->positive;
    stretch->start.tp = (double)count;
}

static void trace_part(void *context, size_t part)
{
    struct tracing *tracing = context;
    struct ranking brief = *tracing->ranking;
    brief.truth = NULL; /* which makes the loop shorter */
    trace(&brief, NULL, &tracing->curve, &tracing->stretches[part], (struct goal){GOAL_NONE});
}

/* Of a brief ranking. No stretch ends among equal scores. */
static void trace_in_parts(struct tracing *tracing)
{
    const struct ranking *ranking = tracing->ranking;
    struct stretch *stretches = tracing->stretches, *all = stretches;
    for (size_t part = 0, below = ranking->count; part < PARTS; below = stretches[part++].end) {
        size_t end = MIN(ranking->count * (PARTS - 1 - part) / PARTS, below);
        while (end > 0 && ranking->keys[end - 1] == ranking->keys[end])
            end--;
        stretches[part].start.below = below;
        stretches[part].end = end;
    }
    pool_run(count_positives, tracing, PARTS);
    double above = 0;
    for (struct stretch *stretch = stretches; stretch < stretches + PARTS; stretch++) {
        double own = stretch->start.tp;
        stretch->start.tp = above;
        stretch->start.fp = (double)(ranking->count - stretch->start.below) - above;
        above += own;
    }
    pool_run(trace_part, tracing, PARTS);
    for (const struct stretch *later = stretches + 1; later < stretches + PARTS; later++) {
        all->area += later->area;
        all->precisions += later->precisions;
        if (later->widest > all->widest + dust_of(&tracing->curve))
            all->widest_at = later->widest_at;
        all->widest = MAX(all->widest, later->widest);
    }
}

struct curve ranking_curve(const struct ranking *ranking, const double *weights, double positives,
                           double negatives, struct goal goal)
{
    struct tracing tracing = {.ranking = ranking,
                              .curve = {.positives = positives,
                                        .negatives = negatives,
                                        .auc = NAN,
                                        .average_precision = NAN,
                                        .ks = NAN,
                                        .ks_threshold = NAN,
                                        .chosen = {.threshold = NAN, .tp = NAN, .fp = NAN}},
                              .stretches = {{ranking_start(ranking), .widest_at = ranking->count}}};
    struct curve *curve = &tracing.curve;
    struct stretch *all = tracing.stretches;
    if (positives == 0 || negatives == 0)
        return *curve;
    if (goal.aim >= GOAL_MAX_FPR) /* calling no row positive may meet it */
        curve->chosen = all->start;
    struct point last = {.tp = positives, .fp = negatives};
    if (!ranking->truth && goal.aim == GOAL_NONE && count_parts(ranking) > 1)
        trace_in_parts(&tracing);
    else
        last = trace(ranking, weights, curve, all, goal);
    curve->auc = all->area / (2 * last.tp * last.fp);
    curve->average_precision = all->precisions / last.tp;
    curve->ks = all->widest / (positives * negatives);
    curve->ks_threshold =
        all->widest_at < ranking->count ? sort_value(ranking->keys[all->widest_at]) : INFINITY;
    return *curve;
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
