#include "metrics/tally.h"

#include "base/memory.h"

#include <math.h>

static double ratio(const struct tally *tally, double part, double whole)
{
    return whole == 0 ? tally->rules.zero_division : part / whole;
}

double tally_figure(const struct tally *tally, struct margin margin, enum prf which)
{
    double square = tally->rules.beta * tally->rules.beta;
    if (which == F_SCORE)
        return ratio(tally, (1 + square) * margin.correct,
                     square * margin.actual + margin.predicted);
    return ratio(tally, margin.correct, which == PRECISION ? margin.predicted : margin.actual);
}

/* A weighted mean that leaves NaN out. */
struct mean {
    double sum, weight;
};

static void add_to_mean(struct mean *mean, double value, double weight)
{
    if (isnan(value))
        return;
    mean->sum += weight * value;
    mean->weight += weight;
}

static void count_labels(struct tally *tally)
{
    for (size_t i = 0; i < tally->cells->count; i++) {
        struct cell cell = tally->cells->at[i];
        double weight = tally->weights[i];
        tally->margins[cell.truth].actual += weight;
        tally->margins[cell.prediction].predicted += weight;
        tally->margins[cell.truth].correct += cell.truth == cell.prediction ? weight : 0;
    }
}

static void add_member(struct margin *margin, struct member member, double weight)
{
    margin->actual += member.actual ? weight : 0;
    margin->predicted += member.predicted ? weight : 0;
    margin->correct += member.actual && member.predicted ? weight : 0;
}

static void count_sets(struct tally *tally)
{
    const struct members *members = tally->rules.members;
    struct mean f = {0};
    for (size_t i = 0, at = 0; i < tally->cells->count; i++) {
        struct margin row = {0};
        for (; at < members->ends[i]; at++) {
            struct member member = members->at[at];
            add_member(&tally->margins[member.class], member, tally->weights[i]);
            add_member(&row, member, member.class < tally->rules.reported);
        }
        bool answered = tally->cells->at[i].prediction != CELL_NO_ANSWER;
        add_to_mean(&f, answered ? tally_figure(tally, row, F_SCORE) : 0, tally->weights[i]);
    }
    tally->samples_f = f.sum / f.weight;
}

static void measure_rows(struct tally *tally)
{
    double correct = 0, commonest = 0;
    for (size_t i = 0; i < tally->cells->count; i++) {
        struct cell cell = tally->cells->at[i];
        correct += cell.truth == cell.prediction ? tally->weights[i] : 0;
        tally->n += tally->weights[i];
    }
    for (size_t i = 0; i < tally->rules.classes; i++) {
        commonest = MAX(commonest, tally->margins[i].actual);
        tally->true_classes += tally->margins[i].actual > 0;
    }
    tally->accuracy = correct / tally->n;
    tally->baseline = commonest / tally->n;
}

static void average(struct tally *tally, enum prf which)
{
    struct mean macro = {0}, weighted = {0}, balanced = {0};
    double absent = tally->reported;
    for (size_t i = 0; i < tally->rules.reported; i++) {
        struct margin margin = tally->margins[i];
        if (margin.actual == 0 && margin.predicted == 0)
            continue;
        double value = tally_figure(tally, margin, which);
        add_to_mean(&macro, value, 1);
        add_to_mean(&weighted, value, margin.actual);
        add_to_mean(&balanced, value, margin.actual > 0);
        absent--;
    }
    if (tally->rules.average_all)
        add_to_mean(&macro, tally->rules.zero_division, absent);
    tally->macro[which] = macro.sum / macro.weight;
    tally->weighted[which] = weighted.sum / weighted.weight;
    if (which == RECALL)
        tally->balanced_accuracy = balanced.sum / balanced.weight;
}

static void measure_classes(struct tally *tally)
{
    struct margin sums = {0};
    double wrong = 0;
    for (size_t i = 0; i < tally->rules.reported; i++) {
        struct margin margin = tally->margins[i];
        sums.actual += margin.actual;
        sums.predicted += margin.predicted;
        sums.correct += margin.correct;
        wrong += (margin.actual - margin.correct) + (margin.predicted - margin.correct);
    }
    tally->reported = (double)tally->rules.all_reported;
    tally->support = sums.actual;
    tally->hamming_loss = wrong / (tally->n * tally->reported);
    for (enum prf which = PRECISION; which < PRF; which++) {
        average(tally, which);
        tally->micro[which] = tally_figure(tally, sums, which);
        tally->positive[which] = tally_figure(tally, tally->margins[tally->rules.positive], which);
    }
}

/* Sums the cells, since a difference of fractional weights would leave dust where 0 belongs. An
 * answer that is neither reported nor ever true is no true negative, and no false positive either.
 */
static void measure_positive(struct tally *tally)
{
    size_t positive = tally->rules.positive;
    for (size_t i = 0; i < tally->cells->count; i++) {
        struct cell cell = tally->cells->at[i];
        double weight = tally->weights[i];
        if (cell.truth == positive) {
            tally->fn += cell.prediction == positive ? 0 : weight;
            continue;
        }
        tally->negatives += weight;
        if (cell.prediction == positive)
            tally->fp += weight;
        else if (cell.prediction < tally->rules.reported ||
                 tally->margins[cell.prediction].actual > 0)
            tally->tn += weight;
    }
    tally->tp = tally->margins[positive].correct;
    tally->positives = tally->margins[positive].actual;
    tally->called_positive = tally->margins[positive].predicted;
    tally->called_negative = tally->tn + tally->fn;
    tally->specificity = ratio(tally, tally->tn, tally->negatives);
    tally->npv = ratio(tally, tally->tn, tally->called_negative);
    tally->fpr = ratio(tally, tally->fp, tally->negatives);
    tally->fnr = ratio(tally, tally->fn, tally->positives);
}

struct tally *tally_from(const struct cells *cells, const double *weights, struct tally_rules rules)
{
    struct tally *tally = allocate(1, sizeof *tally + (rules.classes + 1) * sizeof *tally->margins);
    *tally = (struct tally){.rules = rules, .cells = cells, .weights = weights};
    (rules.members ? count_sets : count_labels)(tally);
    measure_rows(tally);
    measure_classes(tally);
    if (!rules.members) {
        measure_positive(tally);
        agreement_measure(tally);
    }
    return tally;
}
