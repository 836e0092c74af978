/* Stochastic gradient descent, by Adam or with momentum. */
#ifndef FIT_DESCENT_H
#define FIT_DESCENT_H

#include "fit/problem.h"

struct fit_result descent_fit(const struct problem *problem);

#endif
