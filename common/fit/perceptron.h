/* The perceptron rule, for one layer of discrete neurons. It stops after an epoch without a
 * mistake; failing that, it keeps the weights that got the fewest rows wrong. */
#ifndef FIT_PERCEPTRON_H
#define FIT_PERCEPTRON_H

#include "fit/problem.h"

struct fit_result perceptron_fit(const struct problem *problem);

#endif
