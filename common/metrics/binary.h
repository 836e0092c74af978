/* The measures of the positive class against the rest. An answer that is neither reported nor ever
 * true is no true negative, and no false positive either. */
#ifndef METRICS_BINARY_H
#define METRICS_BINARY_H

#include "metrics/tally.h"

double binary_tp(struct tally *tally);
double binary_fp(struct tally *tally);
double binary_fn(struct tally *tally);
double binary_tn(struct tally *tally);
double binary_positives(struct tally *tally);
double binary_negatives(struct tally *tally);
double binary_called_positive(struct tally *tally);
double binary_called_negative(struct tally *tally);
double binary_precision(struct tally *tally);
double binary_recall(struct tally *tally);
double binary_specificity(struct tally *tally);
double binary_npv(struct tally *tally);
double binary_fpr(struct tally *tally);
double binary_fnr(struct tally *tally);
double binary_f(struct tally *tally);

#endif
