#include "metrics/roc.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static double score_of(const struct scored_rows *rows, size_t class, size_t row)
{
    return rows->scores[class] ? rows->rules.sign * rows->scores[class][row] : 0;
}

/* Of equal scores the later class ranks higher, as in scikit-learn. */
static bool *find_in_top(const struct scored_rows *rows)
{
    bool *in_top = allocate(rows->count, sizeof *in_top);
    for (size_t row = 0; row < rows->count; row++) {
        size_t truth = rows->truth[row], above = 0;
        double own = score_of(rows, truth, row);
        for (size_t class = 0; class < rows->rules.classes; class++)
            above += class > truth ? score_of(rows, class, row) >= own
                                   : score_of(rows, class, row) > own;
        in_top[row] = rows->scores[truth] && above < rows->rules.top;
    }
    return in_top;
}

static struct calibration calibrate(const struct scored_rows *rows, const double *weights)
{
    return calibration_from((struct probabilities){.truth = rows->truth,
                                                   .scores = rows->scores,
                                                   .count = rows->count,
                                                   .classes = rows->rules.classes,
                                                   .positive = rows->rules.positive},
                            weights);
}

void roc_rank(struct scored_rows *rows, struct roc_rules rules)
{
    bool brief = rules.positive != SIZE_MAX && !rules.resample && !rows->weights;
    rows->rules = rules;
    rows->rankings = allocate(rules.classes, sizeof *rows->rankings);
    if (rules.top)
        rows->in_top = find_in_top(rows);
    if (rules.calibrate)
        rows->calibration = calibrate(rows, rows->weights);
    for (size_t class = 0; class < rules.classes && !rules.resample; class++)
        if (!roc_evaluates(&rules, class))
            free(rows->scores[class]);

    for (uint32_t class = 0; class < rules.classes; class++) {
        if (!roc_evaluates(&rules, class))
            continue;
        double *scores = rows->scores[class];
        if (!scores)
            scores = allocate(rows->count, sizeof *scores);
        else if (rules.resample)
            scores = duplicate(scores, rows->count, sizeof *scores);
        for (size_t i = 0; i < rows->count && rules.sign < 0; i++)
            scores[i] = -scores[i];
        rows->rankings[class] = ranking_from(scores, rows->truth, rows->count, class, brief);
    }
}

/* Whole numbers are added several times as fast, above all if they take turns. */
static void add_supports(struct curve *curves, const struct scored_rows *rows,
                         const double *weights)
{
    enum { TURNS = 4 };
    size_t *counts = allocate(rows->rules.classes * TURNS, sizeof *counts), count = rows->count;
    for (size_t i = 0; i < count && weights; i++)
        curves[rows->truth[i]].positives += weights[i];
    for (size_t i = 0; i < count && !weights; i++)
        counts[(size_t)rows->truth[i] * TURNS + i % TURNS]++;
    for (size_t i = 0; i < rows->rules.classes * TURNS; i++)
        curves[i / TURNS].positives += (double)counts[i];
    free(counts);
}

static bool has_curve(const struct roc *roc, size_t class)
{
    return roc_evaluates(&roc->rows->rules, class) && !isnan(roc->curves[class].auc);
}

static double average(const struct roc *roc, bool of_precision, bool by_support)
{
    double sum = 0, total = 0;
    for (size_t class = 0; class < roc->rows->rules.classes; class++) {
        const struct curve *curve = &roc->curves[class];
        double weight = by_support ? curve->positives : 1;
        if (has_curve(roc, class)) {
            sum += weight * (of_precision ? curve->average_precision : curve->auc);
            total += weight;
        }
    }
    return sum / total;
}

static double one_versus_one(const struct roc *roc)
{
    size_t classes = roc->rows->rules.classes;
    double sum = 0, pairs = 0;
    for (size_t a = 0; a < classes; a++) {
        if (!has_curve(roc, a))
            continue;
        double *wins = allocate(classes, sizeof *wins);
        ranking_add_wins(&roc->rows->rankings[a], roc->weights, wins);
        for (size_t b = 0; b < classes; b++) {
            if (b != a && has_curve(roc, b)) {
                sum += wins[b] / (roc->curves[a].positives * roc->curves[b].positives);
                pairs++;
            }
        }
        free(wins);
    }
    return sum / pairs;
}

/* Where nothing is called positive the precision is 1, as at the start of the curve. */
static void measure_positive(struct roc *roc, const struct roc_rules *rules)
{
    const struct curve *curve = &roc->curves[rules->positive];
    struct point point = curve->chosen;
    double cost =
        rules->goal.fp_cost * point.fp + rules->goal.fn_cost * (curve->positives - point.tp);
    roc->positives = curve->positives;
    roc->negatives = curve->negatives;
    roc->ks = curve->ks;
    roc->ks_threshold = rules->sign * curve->ks_threshold + 0.0;
    roc->threshold = rules->sign * point.threshold + 0.0;
    roc->called_positive = point.tp + point.fp;
    roc->precision = roc->called_positive == 0 ? 1 : point.tp / roc->called_positive;
    roc->recall = point.tp / curve->positives;
    roc->fpr = point.fp / curve->negatives;
    roc->cost = cost / roc->n * rules->goal.cost_unit;
}

static double top_accuracy(const struct roc *roc)
{
    double hits = 0, n = 0;
    for (size_t i = 0; i < roc->rows->count; i++) {
        double weight = roc->weights ? roc->weights[i] : 1;
        hits += roc->rows->in_top[i] ? weight : 0;
        n += weight;
    }
    return hits / n;
}

static void measure_all(struct roc *roc, const struct roc_rules *rules)
{
    const struct calibration *sums = &roc->calibration;
    roc->classes = (double)rules->classes;
    roc->auc = average(roc, false, false);
    roc->weighted_auc = average(roc, false, true);
    roc->average_precision = average(roc, true, false);
    roc->ovo_auc = rules->pairs ? one_versus_one(roc) : NAN;
    roc->top_accuracy = rules->top ? top_accuracy(roc) : NAN;
    roc->log_loss = sums->log_loss / sums->n;
    roc->brier = sums->brier / sums->n;
    for (size_t i = 0; i < CALIBRATION_BINS; i++)
        roc->ece += fabs(sums->bins[i].predicted - sums->bins[i].observed);
    roc->ece /= sums->n;
}

struct roc *roc_from(const struct scored_rows *rows, const double *weights)
{
    const struct roc_rules *rules = &rows->rules;
    struct roc *roc = allocate(1, sizeof *roc + rules->classes * sizeof *roc->curves);
    roc->rows = rows;
    roc->weights = weights;
    roc->calibration =
        rules->calibrate && weights != rows->weights ? calibrate(rows, weights) : rows->calibration;
    add_supports(roc->curves, rows, weights);
    for (size_t class = 0; class < rules->classes; class++)
        roc->n += roc->curves[class].positives;
    for (size_t class = 0; class < rules->classes; class++) {
        struct curve *curve = &roc->curves[class];
        if (roc_evaluates(rules, class))
            *curve = ranking_curve(&rows->rankings[class], weights, curve->positives,
                                   roc->n - curve->positives, rules->goal);
    }
    measure_all(roc, rules);
    if (rules->positive != SIZE_MAX)
        measure_positive(roc, rules);
    return roc;
}

/* A new array of each row's placement, less the AUC. Without a positive class the AUC is the mean
 * of both classes', and so are the placements. */
static double *centred_placements(const struct roc *roc)
{
    double *placements = allocate(roc->rows->count, sizeof *placements), curves = 0;
    for (size_t class = 0; class < roc->rows->rules.classes; class++) {
        if (has_curve(roc, class)) {
            ranking_add_placements(&roc->rows->rankings[class], roc->weights, &roc->curves[class],
                                   placements);
            curves++;
        }
    }
    for (size_t i = 0; i < roc->rows->count; i++)
        placements[i] = placements[i] / curves - roc->auc;
    return placements;
}

double roc_auc_variance(const struct roc *roc, const struct roc *other)
{
    const struct scored_rows *rows = roc->rows;
    size_t class = rows->rules.positive == SIZE_MAX ? 0 : rows->rules.positive;
    double *ours = centred_placements(roc), *theirs = other ? centred_placements(other) : NULL;
    double sums[2] = {0}, sizes[] = {roc->curves[class].negatives, roc->curves[class].positives};
    for (size_t i = 0; i < rows->count; i++) {
        double deviation = ours[i] - (theirs ? theirs[i] : 0);
        sums[rows->truth[i] == class] +=
            (roc->weights ? roc->weights[i] : 1) * deviation * deviation;
    }
    free(ours);
    free(theirs);
    if (sizes[0] < 2 || sizes[1] < 2)
        return NAN;
    return sums[0] / (sizes[0] * (sizes[0] - 1)) + sums[1] / (sizes[1] * (sizes[1] - 1));
}
