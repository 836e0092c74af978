/* One layer, by L-BFGS under an ever lighter ridge penalty, until validation gets worse. */
#ifndef FIT_RIDGE_H
#define FIT_RIDGE_H

#include "fit/problem.h"

struct fit_result ridge_fit(const struct problem *problem);

#endif
