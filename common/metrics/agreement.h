/* Agreement beyond chance, over all rows. */
#ifndef METRICS_AGREEMENT_H
#define METRICS_AGREEMENT_H

#include "metrics/tally.h"

double agreement_kappa(struct tally *tally);
double agreement_mcc(struct tally *tally);

/* Cohen's kappa with each error weighted by the steps between its classes, or by their square. */
double agreement_linear_kappa(struct tally *tally);
double agreement_quadratic_kappa(struct tally *tally);

#endif
