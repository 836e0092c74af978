#include "metrics/tally.h"

#include "base/memory.h"

#include <math.h>

typedef double class_figure(struct tally *tally, size_t class);

static struct tally *start(const struct cells *cells, const double *weights,
                           struct tally_rules rules)
{
    struct tally *tally = allocate(1, sizeof *tally + (rules.classes + 1) * sizeof *tally->classes);
    *tally = (struct tally){.rules = rules, .cells = cells, .weights = weights};
    return tally;
}

struct tally *tally_from(const struct cells *cells, const double *weights, struct tally_rules rules)
{
    struct tally *tally = start(cells, weights, rules);
    for (size_t i = 0; i < cells->count; i++) {
        struct cell cell = cells->at[i];
        double correct = cell.truth == cell.prediction ? weights[i] : 0;
        tally->classes[cell.truth].actual += weights[i];
        tally->classes[cell.prediction].predicted += weights[i];
        tally->classes[cell.truth].correct += correct;
        tally->correct += correct;
        tally->n += weights[i];
    }
    return tally;
}

static void add_member(struct margin *margin, struct member member, double weight)
{
    margin->actual += member.actual ? weight : 0;
    margin->predicted += member.predicted ? weight : 0;
    margin->correct += member.actual && member.predicted ? weight : 0;
}

static double f_of(struct tally *tally, struct margin margin)
{
    double square = tally->rules.beta * tally->rules.beta;
    return tally_ratio(tally, (1 + square) * margin.correct,
                       square * margin.actual + margin.predicted);
}

struct tally *tally_from_sets(const struct cells *cells, const struct members *members,
                              const double *weights, struct tally_rules rules)
{
    struct tally *tally = start(cells, weights, rules);
    for (size_t i = 0, at = 0; i < cells->count; i++) {
        struct margin row = {0};
        for (; at < members->ends[i]; at++) {
            add_member(&tally->classes[members->at[at].class], members->at[at], weights[i]);
            add_member(&row, members->at[at], members->at[at].class < rules.reported);
        }
        if (rules.beta * row.actual + row.predicted > 0)
            tally->sample_f += weights[i] * f_of(tally, row);
        else if (cells->at[i].prediction != CELL_NO_ANSWER)
            tally->empty += weights[i];
        tally->correct += cells->at[i].truth == cells->at[i].prediction ? weights[i] : 0;
        tally->n += weights[i];
    }
    return tally;
}

double tally_ratio(struct tally *tally, double part, double whole)
{
    tally->divided_by_zero |= whole == 0;
    return whole == 0 ? tally->rules.zero_division : part / whole;
}

double tally_class_precision(struct tally *tally, size_t class)
{
    return tally_ratio(tally, tally->classes[class].correct, tally->classes[class].predicted);
}

double tally_class_recall(struct tally *tally, size_t class)
{
    return tally_ratio(tally, tally->classes[class].correct, tally->classes[class].actual);
}

double tally_class_f(struct tally *tally, size_t class)
{
    return f_of(tally, tally->classes[class]);
}

double tally_n(struct tally *tally)
{
    return tally->n;
}

double tally_classes(struct tally *tally)
{
    return (double)tally->rules.all_reported;
}

double tally_accuracy(struct tally *tally)
{
    return tally->correct / tally->n;
}

double tally_baseline(struct tally *tally)
{
    double largest = 0;
    for (size_t i = 0; i < tally->rules.classes; i++)
        largest = fmax(largest, tally->classes[i].actual);
    return largest / tally->n;
}

enum averaging { IN_EITHER, IN_TRUTH, BY_SUPPORT };

static double average(struct tally *tally, class_figure *figure, enum averaging averaging)
{
    double sum = 0, total = 0, absent = (double)tally->rules.all_reported;
    for (size_t i = 0; i < tally->rules.reported; i++) {
        struct margin margin = tally->classes[i];
        if (margin.actual == 0 && (averaging != IN_EITHER || margin.predicted == 0))
            continue;
        double value = figure(tally, i), weight = averaging == BY_SUPPORT ? margin.actual : 1;
        sum += isnan(value) ? 0 : weight * value;
        total += isnan(value) ? 0 : weight;
        absent--;
    }
    if (averaging == IN_EITHER && tally->rules.average_all && absent > 0 &&
        !isnan(tally_ratio(tally, 0, 0))) {
        sum += absent * tally->rules.zero_division;
        total += absent;
    }
    return sum / total;
}

double tally_balanced_accuracy(struct tally *tally)
{
    return average(tally, tally_class_recall, IN_TRUTH);
}

double tally_macro_precision(struct tally *tally)
{
    return average(tally, tally_class_precision, IN_EITHER);
}

double tally_macro_recall(struct tally *tally)
{
    return average(tally, tally_class_recall, IN_EITHER);
}

double tally_macro_f(struct tally *tally)
{
    return average(tally, tally_class_f, IN_EITHER);
}

double tally_weighted_precision(struct tally *tally)
{
    return average(tally, tally_class_precision, BY_SUPPORT);
}

double tally_weighted_recall(struct tally *tally)
{
    return average(tally, tally_class_recall, BY_SUPPORT);
}

double tally_weighted_f(struct tally *tally)
{
    return average(tally, tally_class_f, BY_SUPPORT);
}

static struct margin reported_sums(const struct tally *tally)
{
    struct margin sums = {0};
    for (size_t i = 0; i < tally->rules.reported; i++) {
        sums.actual += tally->classes[i].actual;
        sums.predicted += tally->classes[i].predicted;
        sums.correct += tally->classes[i].correct;
    }
    return sums;
}

double tally_support(struct tally *tally)
{
    return reported_sums(tally).actual;
}

double tally_micro_precision(struct tally *tally)
{
    struct margin sums = reported_sums(tally);
    return tally_ratio(tally, sums.correct, sums.predicted);
}

double tally_micro_recall(struct tally *tally)
{
    struct margin sums = reported_sums(tally);
    return tally_ratio(tally, sums.correct, sums.actual);
}

double tally_micro_f(struct tally *tally)
{
    return f_of(tally, reported_sums(tally));
}

double tally_hamming_loss(struct tally *tally)
{
    double wrong = 0;
    for (const struct margin *margin = tally->classes;
         margin < tally->classes + tally->rules.reported; margin++)
        wrong += (margin->actual - margin->correct) + (margin->predicted - margin->correct);
    return wrong / (tally->n * tally_classes(tally));
}

double tally_samples_f(struct tally *tally)
{
    double of_empty = tally->empty > 0 ? tally_ratio(tally, 0, 0) : 0;
    if (isnan(of_empty))
        return tally->sample_f / (tally->n - tally->empty);
    return (tally->sample_f + tally->empty * of_empty) / tally->n;
}
