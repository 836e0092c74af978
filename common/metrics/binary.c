#include "metrics/tally.h"

/* Summed from the cells: a difference of fractional weights would leave dust where 0 belongs. */
static double quadrant(const struct tally *tally, bool actual, bool predicted)
{
    double sum = 0;
    for (size_t i = 0; i < tally->cells->count; i++)
        if ((tally->cells->at[i].truth == tally->rules.positive) == actual &&
            (tally->cells->at[i].prediction == tally->rules.positive) == predicted)
            sum += tally->weights[i];
    return sum;
}

double binary_tp(struct tally *tally)
{
    return quadrant(tally, true, true);
}

double binary_fp(struct tally *tally)
{
    return quadrant(tally, false, true);
}

double binary_fn(struct tally *tally)
{
    return quadrant(tally, true, false);
}

double binary_tn(struct tally *tally)
{
    double sum = 0;
    for (size_t i = 0; i < tally->cells->count; i++) {
        struct cell cell = tally->cells->at[i];
        bool is_stray =
            cell.prediction >= tally->rules.reported && tally->classes[cell.prediction].actual == 0;
        if (cell.truth != tally->rules.positive && cell.prediction != tally->rules.positive &&
            !is_stray)
            sum += tally->weights[i];
    }
    return sum;
}

double binary_positives(struct tally *tally)
{
    return tally->classes[tally->rules.positive].actual;
}

double binary_negatives(struct tally *tally)
{
    return quadrant(tally, false, false) + binary_fp(tally);
}

double binary_called_positive(struct tally *tally)
{
    return tally->classes[tally->rules.positive].predicted;
}

double binary_called_negative(struct tally *tally)
{
    return binary_tn(tally) + binary_fn(tally);
}

double binary_precision(struct tally *tally)
{
    return tally_class_precision(tally, tally->rules.positive);
}

double binary_recall(struct tally *tally)
{
    return tally_class_recall(tally, tally->rules.positive);
}

double binary_specificity(struct tally *tally)
{
    return tally_ratio(tally, binary_tn(tally), binary_negatives(tally));
}

double binary_npv(struct tally *tally)
{
    return tally_ratio(tally, binary_tn(tally), binary_called_negative(tally));
}

double binary_fpr(struct tally *tally)
{
    return tally_ratio(tally, binary_fp(tally), binary_negatives(tally));
}

double binary_fnr(struct tally *tally)
{
    return tally_ratio(tally, binary_fn(tally), binary_positives(tally));
}

double binary_f(struct tally *tally)
{
    return tally_class_f(tally, tally->rules.positive);
}
